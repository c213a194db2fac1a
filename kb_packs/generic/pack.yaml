# yaml-language-server: $schema=../pack.schema.json
description: Whatever fits no other pack. It finds brands, colours and net content.
extends: common
net_content: true

attributes:
  brand:
    values: [
      # Electronics
      Acer, Anker, Apple, Asus, Beats, BenQ, Bose, Brother, Canon, Casio, Corsair, D-Link, Dell, DJI, Epson, Fitbit,
      Fujifilm, Garmin, Gigabyte, GoPro, HP: [Hewlett-Packard], Huawei, HyperX, Intelbras, Jabra, JBL, Kingston,
      Lenovo, LG, Logitech, Microsoft, Motorola, MSI, Multilaser, Netgear, Nikon, Nintendo, Nokia, Panasonic,
      Philips, Pioneer, Razer, Redragon, Samsung, SanDisk, Seagate, Sennheiser, Sonos, Sony, TCL, Toshiba, TP-Link,
      Western Digital, Xiaomi, Yamaha,
      # Home and tools
      AEG, Arno, Bauknecht, Beko, Black+Decker: [Black & Decker, Black and Decker], Bosch, Brastemp, Braun, Breville,
      Britânia, Consul, Cuisinart, De'Longhi, DeWalt, Dyson, Electrolux, Frigidaire, Gorenje, Grundig, Haier,
      Hisense, Hoover, Hotpoint, IKEA, Indesit, iRobot, Kärcher, Kenwood, KitchenAid, Liebherr, Mabe, Makita, Maytag,
      Midea, Miele, Mondial, Moulinex, Nespresso, Oster, Philco, Rowenta, Ryobi, Siemens, Smeg, Tefal, Tramontina,
      Whirlpool, Zanussi,
      # Clothes, toys and care
      Adidas, Asics, Calvin Klein, Converse, Crocs, Fila, Gillette, Hasbro, Havaianas, L'Oréal, Lacoste, Lego,
      Levi's, Mattel, Mizuno, New Balance, Nike, Nivea, Oakley, Olympikus, Oral-B, Puma, Ray-Ban, Reebok, Seiko,
      Skechers, Swarovski, The North Face, Timberland, Tommy Hilfiger, Under Armour, Vans]

examples:
  - title: Liquidificador Oster 1400W Preto
    values: {brand: Oster, color: Preto}
    specs: {brand: Oster, color: Black}
  - title: Heineken Lager 6 x 330 ml
    specs: {brand: Heineken, volume_ml: 330, pieces: 6}
