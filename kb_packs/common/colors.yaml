# A shade is spelt as its plain colour, so that a query can group by it.
color:
  - Black: [Noir, Noire, Schwarz, Nero, Czarny, Siyah, Черный, Чорний, 블랙,
      Preto, Preta, Negro, Negra, Preto Fosco, Preto Brilhante, Preto Piano, Black Piano, Preto Espacial,
      Preto Ônix, Negro Espacial, Negro Medianoche, Negro Mate, Negro Azabache, Meia-noite, Medianoche, Midnight,
      Jet Black, Matte Black, Space Black, Midnight Black, Phantom Black, Onyx Black, Carbon Black, Cosmic Black,
      Charcoal Black, Obsidian Black, Prism Black, Aura Black, Awesome Black, Starry Black, Stellar Black,
      Shadow Black, Star Black, Indie Black, Raven Black, Graphite Black, Ink Black, Ceramic Black, Piano Black,
      Business Black, Off Black, Shale Black, Titan Black, Black Onyx, Black Sapphire, Black Titanium,
      Titanium Black, Titânio Preto, Titanio Negro, Obsidian, Onyx, Ônix]
  - White: [Blanc, Blanche, Weiß, Weiss, Bianco, Biały, Beyaz, Белый, Білий, 화이트,
      Branco, Branca, Blanco, Blanca, Branco Perolado, Branco Gelo, Blanco Perla, Blanco Glaciar,
      Blanco Estelar, Estelar, Starlight, Off White, Pearl White, Glacier White, Arctic White, Polar White,
      Prism White, Phantom White, Cloud White, Frost White, Snow White, Ceramic White, Moonlight White,
      Awesome White, Marble White, Alpine White, Snowflake White, White Pearl, White Titanium, Titânio Branco,
      Titanio Blanco, Porcelain, Ivory, Marfim, Marfil]
  - Gray: [Grau, Grigio, Szary, Серый, Сірий,
      Grey, Cinza, Gris, Cinzento, Grafite, Grafito, Graphite, Chumbo, Plomo, Charcoal, Gunmetal, Slate,
      Anthracite, Cinza Espacial, Cinza Escuro, Cinza Claro, Cinza Chumbo, Cinza Grafite, Gris Espacial,
      Gris Oscuro, Gris Grafito, Gris Ártico, Gris Acero, Space Gray, Space Grey, Dark Gray, Dark Grey,
      Light Gray, Light Grey, Steel Gray, Steel Grey, Iron Gray, Iron Grey, Slate Gray, Slate Grey, Storm Grey,
      Storm Gray, Arctic Grey, Arctic Gray, Platinum Grey, Platinum Gray, Mineral Grey, Mineral Gray, Cloud Grey,
      Luna Grey, Graphite Gray, Graphite Grey, Charcoal Gray, Charcoal Grey, Titan Gray, Titan Grey, Onyx Gray,
      Eclipse Gray, Mecha Gray, Jaeger Gray, Pine Grey, Cosmic Gray, Cosmos Gray, Marble Gray, Lunar Gray,
      Meteorite Grey, Orchid Gray, Phantom Gray, Ash Gray, Ash Grey, Titanium Gray, Titanium Grey, Titânio Cinza]
  - Silver: [Silber, Argento, Srebrny, Серебристый, Сріблястий,
      Prata, Prateado, Prateada, Plata, Plateado, Plateada, Platinum, Platina, Platino, Natural Silver,
      Platinum Silver, Pure Silver, Cool Silver, Transparent Silver, Arctic Silver, Mystic Silver, Phantom Silver,
      Space Silver, Pike Silver, Sparkly Silver, Mineral Silver, Moonlight Silver, Glacier Silver, Silver Shadow,
      Titanium Silver, Plata Natural]
  - Titanium: [Titânio, Natural Titanium, Titânio Natural, Desert Titanium, Titânio-deserto, Titanio del Desierto]
  - Stainless Steel: [Inox, Aço Inox, Aço Escovado, Acero Inoxidable, Stainless]
  - Gold: [Dourado, Dourada, Dorado, Dorada, Ouro, Oro, Golden, Champagne, Champanhe, Fine Gold, Warm Gold,
      Pale Gold, Light Gold, Sunrise Gold, Maple Gold, Blush Gold, Safari Gold, Gold Platinum]
  - Rose Gold: [Ouro Rosa, Ouro Rosê, Oro Rosa, Oro Rosado, Dourado Rosê, Pink Gold]
  - Blue: [Bleu, Blau, Niebieski, Mavi, Синий, Голубой, Синій,
      Azul, Navy, Índigo, Cobalt, Teal, Turquoise, Turquesa, Cyan, Ciano, Celeste, Ultramarine, Ultramarino,
      Azul Escuro, Azul Claro, Azul Marinho, Azul Safira, Azul Sierra, Azul Pacífico, Azul Oscuro, Azul Marino,
      Azul Metálico, Azul Cielo, Azul Océano, Azul Glaciar, Azul Hielo, Azul Medianoche, Dark Blue, Light Blue, Navy Blue,
      Sky Blue, Ice Blue, Icy Blue, Ocean Blue, Pacific Blue, Sierra Blue, Midnight Blue, Coral Blue, Deep Blue,
      Sapphire Blue, Cobalt Blue, Glacier Blue, Aurora Blue, Arctic Blue, Abyss Blue, Quiet Blue, Ponder Blue,
      Prism Blue, Steel Blue, Twilight Blue, Star Blue, Mist Blue, Aqua Blue, Electric Blue, Royal Blue,
      Indigo Blue, Performance Blue, Awesome Blue, Awesome Navy, Awesome Iceblue, Cloud Navy, Blue Titanium,
      Titanium Blue, Titânio Azul]
  - Green: [Vert, Grün, Zielony, Зеленый, Зелений,
      Verde, Mint, Menta, Olive, Oliva, Sage, Lime, Emerald, Esmeralda, Jade, Verde Escuro, Verde Claro,
      Verde Água, Verde Oscuro, Verde Menta, Verde Oliva, Verde Alpino, Verde Bosque, Verde Meia-noite,
      Dark Green, Light Green, Mint Green, Forest Green, Alpine Green, Midnight Green, Emerald Green, Sage Green,
      Jade Green, Aqua Green, Aurora Green, Lake Green, Lime Green, Pine Green, Sea Green, Awesome Lime]
  - Red: [Rosso, Czerwony, Красный, Червоний,
      Vermelho, Vermelha, Rojo, Roja, Vinho, Bordô, Burgundy, Crimson, Maroon, Scarlet, Cereja, Product Red,
      (PRODUCT)RED, Cherry Red, Dark Red, Flame Red, Ruby Red, Wine Red, Sunset Red]
  - Pink: [Rosa, Rosado, Rosada, Rosê, Magenta, Fúcsia, Fucsia, Fuchsia, Rosa Claro, Hot Pink, Light Pink,
      Blush Pink, Rose Pink, Viva Magenta]
  - Purple: [Roxo, Roxa, Morado, Morada, Púrpura, Violeta, Violet, Lilás, Lila, Lilac, Lavanda, Lavender,
      Roxo Profundo, Morado Oscuro, Deep Purple, Lilac Purple, Bora Purple, Lavender Purple, Aurora Purple,
      Cobalt Violet, Phantom Violet, Light Violet, Awesome Violet, Awesome Lilac, Titanium Violet]
  - Yellow: [Amarelo, Amarela, Amarillo, Amarilla, Amber Yellow, Awesome Lemon]
  - Orange: [Laranja, Naranja, Anaranjado, Coral, Peach, Pêssego, Cosmic Orange, Sunset Orange, Peach Fuzz]
  - Brown: [Marrom, Castanho, Marrón, Mocha, Dark Brown]
  - Beige: [Bege, Cream, Creme, Crema, Khaki, Cáqui, Sandstone, Vanilla]
  - Bronze: [Bronce, Copper, Cobre, Mystic Bronze]
  - Multicolor: [Multicolour, Multicolorido, Colorido]
