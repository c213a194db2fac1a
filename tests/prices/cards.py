"""Price blocks of made-up cards, as templates for `tests.listings.cards`. In each, {price} is the price."""

from decimal import Decimal

from babel.numbers import format_decimal

from tests.listings import PRICES, cards, page

# Each works with or without markup.
IN_WORDS = [
    ("en_US", "<p>${price}</p>"),
    ("en_US", "<p>USD {price}</p>"),
    ("en_US", "<p>Was ${old}</p><p>Now ${price}</p>"),
    ("en_US", "<p>${price}</p><p>List Price: ${old}</p><p>You save ${saving}</p>"),
    ("en_US", "<p>Save ${saving}</p><p>${price}</p><p>Was ${old}</p>"),
    ("en_US", "<p>${old} ${price}</p>"),
    ("en_US", "<p><span>${price}</span><span>${old}</span><span>-${saving}</span></p>"),
    ("en_US", "<p>${saving} off</p><p>${price}</p>"),
    ("en_US", "<p>${price}</p><p>+${small} shipping</p>"),
    ("en_US", "<p>${price}</p><p>Shipping: ${small}</p>"),
    ("en_US", "<p>Free shipping</p><p>${price}</p>"),
    ("en_US", "<p><span>Free delivery</span> <span>${price}</span> <span>Delivery by Monday</span></p>"),
    ("en_US", "<p>Free delivery on orders over $3,500.00</p><p>${price}</p>"),
    ("en_US", "<p>${price}</p><p>Apply ${saving} coupon</p>"),
    ("en_US", "<p>${tenth}/mo for 10 months</p><p>${price}</p>"),
    ("en_US", "<p>${price}</p><p>or 10 interest-free payments of ${tenth}</p>"),
    ("en_US", "<p>${price} (${small}/kg)</p>"),
    ("en_US", "<p>From ${price}</p>"),
    ("en_US", "<p>Regular price ${price}</p>"),
    ("en_US", "<p>Regular price ${old}</p><p>Sale price ${price}</p>"),
    ("en_US", "<p>Special Price ${price} Regular Price ${old}</p>"),
    ("en_US", "<p>${price}</p><p>Ex Tax: ${net}</p>"),
    ("en_US", "<p>£{net} ex VAT</p><p>£{price} inc VAT</p>"),
    ("en_US", "<p>${price}</p><p>More buying choices</p><p>${net} (3 used offers)</p>"),
    ("en_US", "<p>${price}</p><p>Open-box: from ${net}</p>"),
    ("en_US", "<p>${price}</p><p>${net} with coupon</p>"),
    ("en_US", "<p>4.5</p><p>(1,204)</p><p>${price}</p><p>12</p>"),
    ("en_US", "<p><span>$</span><span>{whole}</span><span>.{cents}</span></p>"),
    ("en_US", "<p><span>$</span><span>{whole}</span><span>{cents}</span></p>"),
    ("en_US", "<p>Rs. {price}</p>"),
    ("en_US", "<p>${price}</p><p>Levy $7.25</p>"),
    ("en_US", "<p>Reserve for ${small}</p><p>${price}</p>"),
    ("en_US", "<p>${net} Autoship</p><p>${price}</p>"),
    ("en_US", "<p>Current bid ${small}</p><p>${price} Buy It Now</p>"),
    ("en_US", "<p>Current bid: ${price}</p>"),
    ("en_US", "<p>${price}</p><p>Reg. Price: ${old}</p>"),
    ("en_US", "<p>${price}</p><p>Subscribe and Save</p><p>${net}</p>"),
    ("en_US", "<p>From ${price}</p><p>New customers: $15 off $49+ with a code</p>"),
    ("ja_JP", "<p>{net}円</p><p>(税込 {price}円)</p>"),
    ("en_US", "<p>£{price} ex VAT</p>"),
    ("en_US", "<p>${price}</p><p>Free delivery</p><p>Open box price: ${net}</p>"),
    ("en_US", "<p>${price}</p><p><span>Open-box:</span> from <span>${net}</span></p>"),
    ("en_US", "<p>${old} Original price was: ${old}. ${price} Current price is: ${price}.</p>"),
    ("de_DE", "<p>zzgl. {small} € Pfand</p><p>{price} €</p>"),
    ("en_US", "<p>£{price} per piece</p><p>Add to basket</p>"),
    ("en_US", "<p>Likely running cost of £{net} over 5 years</p><p>£{price}</p>"),
    ("tr_TR", "<p>{price} TL</p><p>KDV hariç: {net} TL</p>"),
    ("fr_FR", "<p><span>{whole}</span></p><p><span>€</span><span>,{cents}</span></p>"),
    ("en_US", "<p>R {price}</p>"),
    ("en_US", "<p>{price} AED</p>"),
    ("en_US", "<p>{price}</p>"),
    ("en_IN", "<p>₹{price}</p><p>₹{old}</p><p>Upto ₹{net} Off on Exchange</p>"),
    ("pt_BR", "<p>de R$ {old} por R$ {price}</p><p>10x de R$ {tenth} sem juros</p>"),
    ("pt_BR", "<p>10x <b>R$ {tenth}</b></p><p>R$ {price}</p>"),
    ("pt_BR", "<p>R$ {by_card} em 10x de R$ {card_tenth}</p><p>ou R$ {price} no Pix</p>"),
    ("pt_BR", "<p>R$ {price} à vista</p><p>R$ {by_card} no cartão</p>"),
    ("pt_BR", "<p>À vista: R$ {price}</p><p>A prazo: R$ {by_card}</p>"),
    ("pt_BR", "<p>R$ {price}</p><p>Ganhe R$ {saving} de cashback</p>"),
    ("pt_BR", "<p>R$ {price} R$ {old}</p><p>à vista no Pix</p>"),
    ("es_AR", "<p>$ {price}</p><p>Precio sin impuestos nacionales: $ {net}</p>"),
    ("es_AR", "<p>10 cuotas sin interés de $ {tenth}</p><p>$ {price}</p>"),
    ("de_DE", "<p>UVP {old} €</p><p>{price} €*</p><p>zzgl. {small} € Versand</p>"),
    ("de_DE", "<p>{price} € {old} €</p>"),
    ("de_DE", "<p>{price} €</p><p>({small} € / 1 kg)</p>"),
    ("de_DE", "<p>{price} €</p><p>inkl. MwSt.</p><p>mtl. {tenth} €</p>"),
    ("de_CH", "<p>CHF {price}</p>"),
    ("fr_FR", "<p>{whole}<sup>€{cents}</sup></p><p>dont {small} € d'éco-participation</p>"),
    ("fr_FR", "<p>{whole}€{cents}</p>"),
    ("fr_FR", "<p>{price} €</p><p>ou 10 x {tenth} €</p>"),
    ("pl_PL", "<p>{price} zł</p><p>Najniższa cena z 30 dni: {net} zł</p>"),
    ("pl_PL", "<p><span>{whole}</span><span>,{cents}</span> <span>zł</span></p>"),
    ("sv_SE", "<p>{price} kr</p>"),
    ("tr_TR", "<p>{old} TL</p><p>{price} TL</p>"),
    ("uk_UA", "<p>{old} ₴</p><p>{price} ₴</p><p>від {tenth} ₴/міс</p>"),
    # Languages with no lexicon, where arithmetic must tell.
    ("hu_HU", "<p>10 részlet {tenth} Ft</p><p>{price} Ft</p>"),
    ("fi_FI", "<p>Säästät {saving} €</p><p>{price} €</p><p>Norm. {old} €</p>"),
    ("fi_FI", "<p>{price} €</p><p>Toimitus 4,90 €</p>"),
]
IN_MARKUP = [
    ("en_US", '<p class="price">${price}</p><table><tr><td>${net}</td><td>${card_tenth}</td></tr></table>'),
    ("en_US", '<p>${price} <span class="price-tax">Veroton: ${net}</span></p>'),
    ("en_US", "<p><del>${old}</del> <ins>${price}</ins></p>"),
    ("en_US", '<p><b>${price}</b><span style="display: none">${net}</span></p>'),
    ("en_US", "<p><span hidden>$1.00</span><b>${price}</b></p>"),
    ("en_US", '<p><span class="sr-only">${net}</span><b>${price}</b></p>'),
    ("en_US", '<p><span class="sr-only">${price}</span><span aria-hidden="true">${whole}{cents}</span></p>'),
    ("en_US", "<p><span>$</span> <span>{whole}</span> <sup>{cents}</sup></p>"),
    ("en_US", '<div><div>$</div><div>{whole}</div><div class="price-cents">{cents}</div></div>'),
    ("en_US", '<p class="price">{price}</p><p class="old-price">{old}</p>'),
    ("en_US", '<p><span itemprop="price" content="{plain}">{price}</span></p>'),
    ("en_US", '<p><meta itemprop="price" content="1.00"><span>${price}</span></p>'),
    ("en_US", '<p class="hidden md:block">${price}</p>'),
    (
        "en_US",
        '<p><del>${old}</del><span class="screen-reader-text">Original price was: ${old}.</span>'
        '<ins>${price}</ins><span class="screen-reader-text">Current price is: ${price}.</span></p>',
    ),
    (
        "en_US",
        '<div><span class="visually-hidden">Regular price</span><span>${price}</span></div>'
        '<div><span class="visually-hidden">Regular price</span><s>${old}</s>'
        '<span class="visually-hidden">Sale price</span><span>${price}</span></div>',
    ),
    (
        "pt_BR",
        '<p>R$ {price}</p><p>12x</p><p><span class="sr-only">5 reais</span>'
        "<span>R$</span> <span>5</span></p><p>7% OFF com Pix</p>",
    ),
    ("pt_BR", '<p>R$ <span>{whole}</span><span class="visually-hidden">,</span><span>{cents}</span></p>'),
]

# With the other fields that each must give, as names of the template's amounts. The rest must be null.
WITH_ROLES = [
    ("en_GB", "<p>£{net} with Rewardo</p><p>£{price}</p>", {"member_price": "net"}),
    ("en_GB", "<p><b>£{net}</b><span>with Rewardo</span><b>£{price}</b></p>", {"member_price": "net"}),
    ("en_GB", "<p>£{net} Clubcard Price</p><p>£{price}</p>", {"member_price": "net"}),
    ("en_GB", "<p>£{price}</p><p>Club Price £{net}</p>", {"member_price": "net"}),
    ("en_US", "<p>${price}</p><p>Member price</p><p>${net}</p>", {"member_price": "net"}),
    ("en_US", "<p>${net}</p><p>Member price</p><p>${price}</p>", {"member_price": "net"}),
    ("en_US", "<p>Members: ${net}</p><p>Non-members: ${price}</p>", {"member_price": "net"}),
    ("en_US", "<p>Member price: ${net}</p><p>Regular price: ${price}</p>", {"member_price": "net"}),
    ("en_US", "<p>${price}</p><p>${net} with code SPRING20</p>", {"member_price": "net"}),
    ("en_US", "<p>${price}</p><p>With code SPRING20: ${net}</p>", {"member_price": "net"}),
    ("en_US", "<p>${price}</p><p>You pay ${net} with coupon</p>", {"member_price": "net"}),
    (
        "en_US",
        "<p>Was ${old}</p><p>${price}</p><p>${net} for members</p>",
        {"member_price": "net", "list_price": "old"},
    ),
    ("en_US", "<p>${old} ${price}</p><p>Extra 10% off with code SPRING</p>", {"list_price": "old"}),
    ("en_US", "<p>Was ${old}</p><p>Now ${price}</p><p>Join the club</p>", {"list_price": "old"}),
    ("en_US", "<p>Prime Day Deal</p><p>${price}</p><p>prime</p><p>${old}</p>", {"list_price": "old"}),
    ("de_DE", "<p>{price} €</p><p>Markt Plus Preis {net} €</p>", {"member_price": "net"}),
    ("en_US", "<p>Members get free returns</p><p>${price}</p>", {}),
    ("en_US", "<p>${price} with Free Shipping</p>", {}),
    ("en_US", "<p>${price}</p><p>Save ${saving} with coupon</p>", {}),
    (
        "cs_CZ",
        "<p>{price} Kč</p><p>Cena s kódem <b>LETO10</b> <span>{net} Kč</span></p>",
        {"member_price": "net"},
    ),
    ("de_DE", "<p>{price} €</p><p>Mit App: {net} €</p>", {"member_price": "net"}),
    ("de_DE", "<p>{net} € mit Gutscheincode</p><p>{price} €</p>", {"member_price": "net"}),
    ("fr_FR", "<p>Prix adhérent {net} €</p><p>{price} €</p>", {"member_price": "net"}),
    ("es_PE", "<p>S/ {net} con tarjeta Andina</p><p>S/ {price}</p>", {"member_price": "net"}),
    ("pt_BR", "<p>R$ {price}</p><p>R$ {net} com cupom</p>", {"member_price": "net"}),
    ("pl_PL", "<p>{price} zł</p><p>{net} zł z kodem LATO</p>", {"member_price": "net"}),
    ("ru_RU", "<p>{net} ₽ по карте</p><p>{price} ₽ без карты</p>", {"member_price": "net"}),
    ("sv_SE", "<p>Medlemspris {net} kr</p><p>Ord. pris {price} kr</p>", {"member_price": "net"}),
    ("zh_CN", "<p>¥{price}</p><p>会员价¥{net}</p>", {"member_price": "net"}),
    ("en_US", "<p>${price} / Bottle</p><p>${six} / Case of 6</p>", {}),
    ("en_US", "<p>Case of 6: ${six}</p><p>Bottle: ${price}</p>", {}),
    ("en_US", "<p>${price} each</p><p>${six} per case</p>", {}),
    ("en_US", "<p>${price} per case</p>", {}),
    ("en_GB", "<p>£{price}</p><p>£{net} each when you buy 6</p>", {}),
    ("en_GB", "<p>£{net} Mix Six</p><p>£{price} per bottle</p>", {}),
    ("en_US", "<p>${price}</p><p>Buy 10 or more: ${net}</p>", {}),
    ("en_US", "<p>${price}</p><p>2 for ${old}</p>", {}),
    ("en_US", "<p>1+ ${price}</p><p>10+ ${net}</p><p>100+ ${card_tenth}</p>", {}),
    ("en_US", "<p>1</p><p>${price}</p><p>10</p><p>${near}</p><p>100</p><p>${net}</p>", {}),
    ("de_DE", "<p>{price} €</p><p>ab 10 Stück {net} €</p>", {}),
    ("de_DE", "<p>{price} €</p><p>{net} € ab 6 Flaschen</p>", {}),
    ("ru_RU", "<p>Розница: {price} ₽</p><p>Опт: {net} ₽</p>", {}),
    ("pt_BR", "<p>R$ {price}</p><p>A partir de 3 un. R$ {net}</p>", {}),
    ("fi_FI", "<p>{price} €</p><p>{six} € / 6 pullon laatikko</p>", {}),
    ("de_DE", "<p>{price} €</p><p>+ {small} € Pfand</p>", {}),
    ("nl_NL", "<p>€ {price}</p><p>Statiegeld: € {small}</p>", {}),
    ("en_US", "<p>${price}</p><p>Save $30 or $50 on a printer</p>", {}),
    ("cs_CZ", "<p>{price} Kč</p><p>Nejnižší cena za 30 dní: {old} Kč</p>", {"list_price": "old"}),
    ("en_GB", "<p>£{price}</p><p>Lowest price in the last 30 days: £{net}</p>", {}),
    ("en_US", "<p>Lowest price in 30 days</p><p>${price}</p>", {}),
    (
        "de_DE",
        "<p>{price} €</p><p>UVP {old} €</p><p>Niedrigster Preis der letzten 30 Tage: {net} €</p>",
        {"list_price": "old"},
    ),
    ("pl_PL", "<p>{price} zł</p><p>Najniższa cena z 30 dni przed obniżką: {net} zł</p>", {}),
    ("pl_PL", "<p>{price} zł</p><p>{net} zł - najniższa cena z 30 dni</p>", {}),
    ("it_IT", "<p>{price} €</p><p>Ultimo prezzo più basso</p><p>{near} €</p>", {}),
    ("en_US", "<p>${price} or ${tenth}/mo for 10 mo.</p>", {"instalment_price": "tenth"}),
]


def amounts_of(price, n):
    """The values of the templates' amounts, on the card at place `n`."""
    values = {
        "old": price + 200 + 10 * n,
        "net": price / Decimal("1.2"),
        "tenth": price / 10,
        "near": price * Decimal("0.93"),
        "six": price * 6,
    }
    return {name: round(value, 2) for name, value in values.items()}


def listing(template, locale):
    """A page of six cards. It fills in the amounts that `tests.listings.cards` lacks."""
    html = page(cards(template.replace("{near}", "@near@").replace("{six}", "@six@"), locale))
    for n, price in enumerate(PRICES):
        for name in ("near", "six"):
            html = html.replace(
                f"@{name}@", format_decimal(amounts_of(price, n)[name], "#,##0.00", locale), 1
            )
    return html
