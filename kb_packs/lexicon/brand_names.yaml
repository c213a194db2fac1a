# Brands that are known across shops. They name a title's brand where its pack lists none, and show where a
# collection's other brands stand. Case, accents, spaces and punctuation do not matter.
names:
  electronics: [ADATA, Aiwa, Akai, AKG, Alcatel, Amazfit, Amazon Basics, AMD, AOC, APC, ASRock, Audio-Technica, Aukey, AVM,
    Bang & Olufsen, Baseus, Behringer, Belkin, Beyerdynamic, Blaupunkt, Bowers & Wilkins, Cisco, Cooler Master, Deepcool, Denon,
    Duracell, Edifier, Elgato, Energizer, EVGA, Fender, Focusrite, G.Skill, Gibson, Harman Kardon, Hikvision, Hitachi, HPE, Ibanez,
    Insta360, Intel, JVC, Keychron, Kioxia, Klipsch, Kodak, Korg, Kyocera, Leica, Lexar, Lexmark, Lian Li, Marantz, Maxell, Micron,
    MikroTik, Noctua, NVIDIA, NZXT, Olympus, OnePlus, Onkyo, Oppo, OtterBox, Pentax, PNY, Polaroid, QNAP, Realme, Ricoh, Roku,
    Shure, SK Hynix, Skullcandy, Soundcore, Spigen, SteelSeries, Suunto, Synology, Tamron, Targus, TeamGroup, Tenda, Thermaltake,
    Thrustmaster, Transcend, Turtle Beach, Ubiquiti, Ugreen, Varta, Verbatim, ViewSonic, Wacom, Xerox, XPG, Zotac, ZTE, Zyxel]
  home: [Amica, Arçelik, Ariston, Atlant, Bialetti, Bissell, Brabantia, Brita, Cadence, Cecotec, Daewoo, Daikin, Dreame, Ecovacs,
    Elgin, Fisher & Paykel, Fiskars, GE, Gree, Grohe, Hamilton Beach, Hansgrohe, Havells, Instant Pot, Joseph Joseph, Kohler, Krups,
    Le Creuset, Lorenzetti, Melitta, Morphy Richards, Neff, NutriBullet, Osram, OXO, Pyrex, Roborock, Rubbermaid, Russell Hobbs,
    Sealy, Severin, SodaStream, Tempur, Tupperware, Vestel, Vileda, Villeroy & Boch, Vitamix, Vorwerk, WMF, Yankee Candle, Zwilling]
  tools: [3M, ABB, Bahco, Craftsman, Dremel, Einhell, Festool, Fluke, Gardena, Gedore, Hikoki, Hilti, Husqvarna, Ingco,
    Irwin, Klein Tools, Knipex, Leatherman, Legrand, Loctite, Metabo, Milwaukee, Parkside, Ridgid, Schneider Electric, Sika, Skil,
    Stihl, Truper, Victorinox, Vonder, WD-40, Wera, Wiha, Worx, Würth, Yato, Зубр, Интерскол]
  vehicles: [Abarth, Acura, Alfa Romeo, Aprilia, Aston Martin, Audi, Bajaj, BMW, Buick, BYD, Cadillac, CFMoto, Chery, Chevrolet,
    Chrysler, Citroën, Cupra, Dacia, Ducati, Ferrari, Fiat, Ford, Geely, GMC, Harley-Davidson, Haval, Honda, Hyundai, Infiniti,
    Isuzu, Iveco, Jaguar, Jeep, Kawasaki, Kia, KTM, Kymco, Lada, Lamborghini, Land Rover, Lexus, Mahindra, Maserati, Mazda,
    Mercedes-Benz, Mitsubishi, Ninebot, Nissan, Opel, Peugeot, Piaggio, Porsche, Renault, Royal Enfield, Saab, Segway, Škoda,
    SsangYong, Subaru, Suzuki, Tesla, Toyota, Vauxhall, Vespa, Volkswagen, Volvo, ВАЗ]
  parts: [Bilstein, Brembo, Bridgestone, Castrol, Denso, Dunlop, Febi, Ferodo, Firestone, Goodyear, Hankook, Hella, Kumho,
    Liqui Moly, Mahle, Mann-Filter, Michelin, Mobil, Motul, NGK, Nokian, Pirelli, SKF, Sonax, Thule, TRW, Valeo, Valvoline, Yokohama]
  sport: [Abus, Arc'teryx, Babolat, Berghaus, Bianchi, BMC, Brompton, Caloi, Callaway, Cannondale, Cervélo, Decathlon, Deuter,
    Fjällräven, Gymshark, Haibike, Helly Hansen, Hoka, Jack Wolfskin, Kalkhoff, Kross, Lapierre, Lululemon, Mammut, Merida, Merrell,
    Orbea, Osprey, Patagonia, Pinarello, Quechua, Quiksilver, Rossignol, Salomon, Saucony, Schwalbe, Schwinn, Shimano, Speedo, SRAM,
    TaylorMade, Titleist, Umbro, Yonex]
  fashion: [Abercrombie & Fitch, Air Jordan, Alexander McQueen, AllSaints, Armani, Armani Exchange, ASOS, ASOS Design, Balenciaga,
    Balmain, Barbour, Bata, Benetton, Bershka, Billabong, Birkenstock, Bottega Veneta, Bulova, Burberry, Bvlgari, Carhartt, Cartier,
    Chanel, Clarks, Desigual, Dickies, Dior, DKNY, Dolce & Gabbana, Dr. Martens, Eastpak, Ecco, Ellesse, Emporio Armani, Fendi,
    Fred Perry, G-Star, Gant, Geox, Giorgio Armani, Givenchy, Gucci, H&M, Hanes, Hering, Hermès, Hollister, Hugo Boss, Jack & Jones,
    Jimmy Choo, Kate Spade, Kenzo, Longchamp, Longines, Louis Vuitton, Marc Jacobs, Massimo Dutti, Michael Kors, Moncler, Moschino,
    New Era, Pandora, Pepe Jeans, Polo Ralph Lauren, Prada, Pull&Bear, Ralph Lauren, River Island, Rolex, Samsonite, Steve Madden,
    Stone Island, Stradivarius, Superdry, TAG Heuer, Ted Baker, Timex, Tissot, Tom Ford, Tom Tailor, Tommy Jeans, Topshop, Tory Burch,
    U.S. Polo Assn., UGG, Uniqlo, Valentino, Vero Moda, Versace, Victoria's Secret, Wrangler, Yves Saint Laurent, Zara]
  care: [Anua, Aveeno, Avène, Avon, Beauty of Joseon, Bioderma, Bioré, Biotherm, Bobbi Brown, Bourjois, Carolina Herrera, Catrice,
    Caudalie, Centrum, CeraVe, Cetaphil, Charlotte Tilbury, Clarins, Clinique, Colgate, COSRX, CoverGirl, Durex, e.l.f.,
    Elizabeth Arden, Estée Lauder, Etude, Eucerin, Eudora, Fenty Beauty, Garnier, Guerlain, Hada Labo, Head & Shoulders,
    Herbal Essences, Huda Beauty, Huggies, Innisfree, Isdin, Jean Paul Gaultier, Jo Malone, Johnson's, Kérastase, Kiehl's, Kotex,
    L'Occitane, L'Oréal Paris, L'Oréal Professionnel, La Roche-Posay, Lakmé, Lancôme, Laneige, Listerine, Mamaearth, Max Factor,
    Maybelline, Missha, Montblanc, Moroccanoil, Mugler, Mustela, MyProtein, NARS, Neutrogena, Now Foods, Nuxe, NYX, O Boticário,
    Olaplex, Olay, Old Spice, Optimum Nutrition, Paco Rabanne, Palmolive, Pampers, Pantene, Rare Beauty, Redken, Remington, Revlon,
    Rexona, Rimmel, Schwarzkopf, Sensodyne, Sephora, Shiseido, SK-II, Solgar, St. Ives, Sulwhasoo, Sunsilk, Tampax, The Body Shop,
    The Face Shop, The Ordinary, Too Faced, TRESemmé, Urban Decay, Vaseline, Veet, Vichy, Weleda, Wella, Yves Rocher]
  household: [Air Wick, Andrex, Ariel, Charmin, Cif, Clorox, Dettol, Domestos, Downy, Febreze, Friskies, Kleenex, Lenor, Lysol, Omo,
    Pedigree, Persil, Purina, Royal Canin, Scotch-Brite, Whiskas, Ypê, Ziploc]
  food: [Activia, Alpro, Amul, Arla, Arnott's, Bahlsen, Barilla, Bauducco, Belvita, Ben & Jerry's, Betty Crocker, Bimbo, Birds Eye,
    Bonduelle, Bonne Maman, Britannia, Cadbury, Campbell's, Cheerios, Cheetos, Chobani, Danone, De Cecco, Del Monte, Doritos,
    Dr. Oetker, Ferrero, Ferrero Rocher, Gerber, Godiva, Häagen-Dazs, Haribo, Heinz, Hellmann's, Hershey's, Illy, Kellogg's,
    Kikkoman, Kit Kat, Knorr, Lacta, Lavazza, Lay's, Lindt, Lipton, Lurpak, M&M's, Maggi, Maltesers, McCain, McCormick, McVitie's,
    Milka, Müller, Mulino Bianco, Nature Valley, Nescafé, Nesquik, Nestlé, Nissin, Nutella, Oatly, Old El Paso, Oreo, Perdigão,
    Pringles, Quaker, Reese's, Ritter Sport, Sadia, Skittles, Snickers, Starbucks, Tetley, Toblerone, Twinings, Twix, Ülker,
    Weetabix, Yoplait]
  drinks: [7Up, Aberlour, Absolut, Aperol, Ardbeg, Bacardí, Baileys, Ballantine's, Balvenie, Beefeater, Bombay Sapphire, Bowmore,
    Budweiser, Bushmills, Campari, Captain Morgan, Carlsberg, Chivas Regal, Coca-Cola, Cointreau, Coors, Dalmore, Dewar's,
    Dr Pepper, Evian, Fanta, Gatorade, Glenfiddich, Glenlivet, Glenmorangie, Grey Goose, Guinness, Havana Club, Heineken,
    Hendrick's, Hennessy, Highland Park, Jack Daniel's, Jägermeister, Jameson, Jim Beam, Johnnie Walker, Jose Cuervo, Lagavulin,
    Laphroaig, Macallan, Maker's Mark, Moët & Chandon, Monster Energy, Mountain Dew, Pepsi, Peroni, Perrier, Red Bull, Rémy Martin,
    San Pellegrino, Schweppes, Smirnoff, Sprite, Stella Artois, Suntory, Talisker, Tanqueray, Tropicana, Veuve Clicquot]
  play and office: [Bandai, Bic, Chicco, Crayola, Cybex, Faber-Castell, Fisher-Price, Funko, Graco, Hot Wheels, Maxi-Cosi, Moleskine,
    Nerf, Pentel, Play-Doh, Playmobil, Post-it, Ravensburger, Schleich, Sharpie, Stabilo, Staedtler, Tamiya, VTech]
  shops' own: [Aldi, ASDA, Auchan, Carrefour, Coles, Great Value, Hacendado, John Lewis, Kirkland Signature, Kroger, M&S, Morrisons,
    Sainsbury's, Tesco, Waitrose, Woolworths]

# These are everyday words or given names too, so they count only where a brand is expected.
everyday: [Always, Amazon, Axe, Bentley, Boss, Brooks, Campus, Candy, Canyon, Caterpillar, Champion, Citizen, Coach, Columbia,
  Continental, Corona, Creative, Crucial, Cube, Diesel, Dodge, Dove, Essence, Fairy, Finish, Fossil, Gap, Genius, Giant, Google,
  Guess, Hama, Honor, Jacobs, Jordan, Kappa, Kinder, Lee, Lincoln, Lotus, MAC, Mango, Mars, Marshall, Melissa, MG, Natura, Ninja,
  Omega, Patriot, Pilot, Polar, Prestige, Roland, Scott, Seat, Shark, Sharp, Shell, Sigma, Singer, Specialized, Stanley,
  Swatch, Tide, Trek, Triumph, Trust, Walkers, Weber, Wilson, Yeti]
