brand: [
  # Whisky
  Aberfeldy, Aberlour, Ardbeg, Auchentoshan, Ballantine's, Balvenie, Benriach, Benromach, Bowmore, Bruichladdich,
  Buffalo Trace, Bulleit, Bunnahabhain, Bushmills, Caol Ila, Cardhu, Chivas Regal: [Chivas], Clynelish, Cragganmore,
  Crown Royal, Dalmore, Dalwhinnie, Dewar's, Elijah Craig, Famous Grouse, Four Roses, GlenAllachie, GlenDronach,
  Glenfarclas, Glenfiddich, Glengoyne, Glenlivet, Glenmorangie, Glenrothes, Hibiki, Highland Park,
  Jack Daniel's, Jameson, Jim Beam, Johnnie Walker, Kavalan, Kilchoman, Knob Creek, Lagavulin, Laphroaig, Macallan,
  Maker's Mark, Monkey Shoulder, Nikka, Oban, Old Forester, Old Parr, Old Pulteney, Redbreast, Springbank, Talisker,
  Teeling, Tomatin, Tullamore, Wild Turkey, Woodford Reserve,
  # Other spirits
  Absolut, Aperol, Appleton Estate, Bacardi, Baileys, Beefeater, Belvedere, Bombay Sapphire, Campari, Captain Morgan,
  Cîroc, Cointreau, Courvoisier, Diplomático, Don Julio, Grey Goose, Havana Club, Hendrick's, Hennessy, Jägermeister,
  Jose Cuervo, Ketel One, Martell, Mount Gay, Rémy Martin, Smirnoff, Stolichnaya, Tanqueray, Ypióca, Zacapa,
  # Wine
  Antinori, Bollinger, Campo Viejo, Casillero del Diablo, Catena, Cloudy Bay, Dom Pérignon, Freixenet, Jacob's Creek,
  Marqués de Riscal, Miolo, Moët & Chandon, Penfolds, Robert Mondavi, Sandeman, Taittinger, Trapiche, Veuve Clicquot,
  Yellow Tail]
