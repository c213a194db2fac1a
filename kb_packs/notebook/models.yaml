model: [
  # Acer
  Aspire, Aspire 1, Aspire 3, Aspire 5, Aspire 7, Aspire E, Aspire F, Aspire V, Aspire One, Aspire Go, Aspire Lite,
  Aspire Vero, Aspire Nitro, Nitro, Nitro 5, Nitro V, Nitro V 15, Predator, Predator Helios, Helios Neo,
  Predator Triton, Swift, Swift 3, Swift 5, Swift Go, Swift X, Swift Edge, Spin, Switch, TravelMate, Extensa,
  ConceptD, Enduro,
  # Apple
  MacBook, MacBook Air, MacBook Pro,
  # Asus
  VivoBook, Vivo Book, VivoBook Go, VivoBook Pro, VivoBook S, VivoBook Flip, VivoBook 14, VivoBook 15, VivoBook 16,
  ZenBook, ZenBook Duo, ZenBook Flip, ZenBook Pro, ZenBook 14, ExpertBook, ProArt, StudioBook, ROG, ROG Strix,
  ROG Zephyrus, ROG Flow, Strix Scar, TUF, TUF Gaming, TUF Dash, EeeBook, Eee PC, Transformer Book,
  # Dell
  Inspiron, Inspiron 13, Inspiron 14, Inspiron 15, Inspiron 16, Latitude, Vostro, XPS, XPS 13, XPS 15, Precision,
  G3, G5, G7, G15, G16, Pro Max,
  # HP
  Pavilion, Pavilion Gaming, Pavilion Aero, Pavilion Plus, Envy, Spectre, x360, Omen, Omen Transcend, Victus,
  EliteBook, Elite Dragonfly, ProBook, ZBook, ZBook Firefly, ZBook Fury, OmniBook, Stream, Folio, Presario, 14s, 15s,
  240 G7, 240 G8, 245 G8, 250 G7, 250 G8, 250 G9, 255 G8, 255 G9, 255 G10, 256 G9,
  # Lenovo
  IdeaPad, IdeaPad 1, IdeaPad 1i, IdeaPad 3, IdeaPad 3i, IdeaPad 5, IdeaPad Slim, IdeaPad Flex, IdeaPad Gaming,
  IdeaPad Pro, Slim 3, Slim 5, Slim 7, ThinkPad, ThinkBook, X1 Carbon, X1 Yoga, Yoga, Yoga Slim, Yoga Pro, Yoga Book,
  Legion, Legion 5, Legion Pro, Legion Slim, LOQ, Flex, V14, V15,
  # Microsoft, Google, Samsung, LG
  Surface, Surface Laptop, Surface Book, Surface Pro, Surface Go, Surface Laptop Studio, Pixelbook, Galaxy Book,
  Galaxy Book2, Galaxy Book3, Galaxy Book4, Galaxy Book5, Galaxy Book Go, Galaxy Chromebook, Book, Ativ Book,
  Essentials, Expert, Odyssey, Style, Gram, UltraPC,
  # MSI, Gigabyte, Razer
  Modern, Prestige, Summit, Creator, Katana, Cyborg, Sword, Bravo, Alpha, Pulse, Crosshair, Vector, Raider, Stealth,
  Titan, Leopard, GF63, GF65, Aero, Blade, Blade Stealth,
  # Toshiba, Fujitsu, Panasonic, Vaio
  Satellite, Satellite Pro, Tecra, Portégé, Qosmio, LifeBook, Toughbook, Fit, FE14, FE15, FE16, FH15,
  # Others
  MateBook, MagicBook, RedmiBook, Mi Notebook, InBook, ZeroBook, MegaBook, HeroBook, CoreBook, GemiBook, FreeBook,
  MiniBook, EZBook, Akoya, Erazer, EasyNote, Motion, Stilo, Unique, Master, Vision, Duo, Legacy, Infoway, Storm,
  맥북, 비보북, 젠북, 씽크패드, 아이디어패드, 그램, 갤럭시북,
  # Variants
  Pro, Plus, Air, Go, Lite, Slim, Flip, Max, Carbon, Neo, Studio, Dash, Strix, Helios,
  Gen 1, Gen 2, Gen 3, Gen 4, Gen 5, Gen 6, Gen 7, Gen 8, Gen 9, Gen 10, Gen 11, Gen 12, Victus Gaming, Series]
