// A chart for each collection and currency.

const priceGroup = ({ collection, sign }) => `${collection}\n${sign}`;

function priceCard(alike) {
  const { collection, sign } = alike[0];
  const prices = Float64Array.from(alike, (offer) => offer.price).sort();
  const history = data.medians.find((row) => priceGroup(row) === priceGroup(alike[0]));
  const range = `${amount(prices[0])} to ${amount(prices.at(-1))}`;
  return el(
    "div",
    { class: "panel card" },
    el("h3", {}, collectionLink(collection)),
    small(`Median ${money(quantile(prices, 0.5), sign)} · ${range}`),
    histogram(prices),
    history && filters.words.length === 0 ? [small("Median over time"), medianChart(history.points)] : null,
  );
}

function showPrices() {
  const groups = groupBy(offers.filter((offer) => offer.isFound && offer.price !== null), priceGroup);
  showList(find("#charts"), [...groups.keys()].sort(), (key) => priceCard(groups.get(key)), 6);
}
