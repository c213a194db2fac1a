# yaml-language-server: $schema=../pack.schema.json
description: Wine and spirits
extends: common
rare: true
net_content: true

attributes:
  product_type:
    values: [Whisky, Whiskey, Whiskies, Uísque, Scotch, Scotch Whisky, Single Malt, Blended Malt, Blended Scotch, Bourbon,
      Rye Whiskey, Rye Whisky, Irish Whiskey, Japanese Whisky, Canadian Whisky,
      Gin, Ginebra, Vodka, Wodka, Rum, Rhum, Tequila, Mezcal, Cognac, Conhaque,
      Armagnac, Calvados, Brandy, Cachaça, Grappa, Liqueur, Licor, Likör, Vermouth, Wine, Wines, Red Wine, White Wine,
      Rosé Wine, Sparkling Wine, Tawny Port, Vintage Port, Ruby Port, Prosecco, Champagne Brut, Espumante, Vinho, Vinhos,
      Vinho Tinto, Vinho Branco, Vinho Rosé, Vino, Vinos, Vino Tinto, Vino Blanco, Vino Rosso, Vino Bianco, Vin Rouge,
      Vin Blanc, Wein, Rotwein, Weißwein, Wino, Виски, Водка, Коньяк, Вино, ウイスキー, 威士忌]
    not_before: [cask, casks, barrel, barrels, finish, finished]
  brand:
    guess_words: 2
  model:
    description: The bottling's own name
  region:
    description: Where it is from
    values: [Islay, Speyside, Highland, Lowland, Campbeltown, Kentucky, Tennessee, Bordeaux, Bourgogne, Rioja,
      Ribera del Duero, Douro, Alentejo, Toscana, Mendoza, Napa Valley, Marlborough, Barossa Valley]
  grape:
    description: The grape that it is made from
    column: grape
    values: [Cabernet Sauvignon, Cabernet Franc, Merlot, Malbec, Pinot Noir, Syrah: [Shiraz], Tempranillo, Carménère, Tannat,
      Zinfandel, Sangiovese, Nebbiolo, Grenache: [Garnacha], Chardonnay, Sauvignon Blanc, Riesling,
      Pinot Grigio: [Pinot Gris], Chenin Blanc, Viognier, Albariño: [Alvarinho], Gewürztraminer]
  age:
    description: The age that the label states, in years
    type: integer
    column: age_years
    unit: years
    units: {y: 1}
    minimum: 2
    maximum: 85
    cues: [aged]
  vintage:
    description: The year of the harvest, the distillation or the release
    type: integer
    column: vintage
    patterns: ['(?<!since )(?<!est\. )(?:19[4-9]|20[0-4])\d(?! ?ml)']
    minimum: 1940
    maximum: 2049
    cues: [vintage, safra, cosecha, millésime, Jahrgang]
  strength:
    description: Alcohol by volume, in percent
    type: number
    column: strength_percent
    unit: percent
    units: {proof: 0.5}
    minimum: 4
    maximum: 80
    cues: [abv, vol, alc]
  more_info:
    values: [Old, Aged, Bottle, Straight, London Dry, DOC, DOCG, AOC, IGT]

derived:
  drink:
    of: product_type
    description: The kind of drink
    forms: {'whisk|uisque|scotch|malt|bourbon|виски|ウイスキー|威士忌': Whisky, '^gin': Gin, '[vw]odka|водка': Vodka, 'rh?um': Rum,
      tequila: Tequila, mezcal: Mezcal, 'cognac|conhaque|armagnac|calvados|brandy|коньяк': Brandy, cachaca: Cachaça,
      'red wine|tinto|rosso|rouge|rotwein': Red wine, 'white wine|branco|blanc|bianco|weisswein': White wine,
      rose: Rosé wine, 'sparkling|prosecco|champagne|espumante': Sparkling wine}

accessories: [glasses, wine glass, whisky glass, gin glass, tumbler, decanter, corkscrew, stopper, wine rack, wine cooler,
  wine fridge, hip flask, taça, taças, saca-rolhas, adega, wine vinegar, red wine vinegar, white wine vinegar, vinagre, wine gums]

examples:
  - title: Talisker 10 Year Old Single Malt Scotch Whisky 45.8% 70cl
    specs: {brand: Talisker, drink: Whisky, age_years: 10, strength_percent: 45.8, volume_ml: 700}
  - title: Wild Turkey Bourbon 101 Proof 750ml
    specs: {brand: Wild Turkey, strength_percent: 50.5, volume_ml: 750}
  - title: Vinho Tinto Casillero del Diablo Merlot 2021 1,5L
    specs: {drink: Red wine, grape: Merlot, vintage: 2021, volume_ml: 1500}
