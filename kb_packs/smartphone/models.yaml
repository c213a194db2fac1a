model: [
  # Apple
  iPhone, iPhone 4, iPhone 4S, iPhone 5, iPhone 5C, iPhone 5S, iPhone 6, iPhone 6S, iPhone 7, iPhone 8, iPhone SE,
  iPhone X, iPhone XR, iPhone XS, iPhone 11, iPhone 12, iPhone 13, iPhone 14, iPhone 15, iPhone 16, iPhone 16e,
  iPhone 17, iPhone Air,
  # Samsung
  Galaxy, Galaxy S, Galaxy A, Galaxy J, Galaxy M, Galaxy F, Galaxy Note, Galaxy Z Flip, Galaxy Z Fold, Galaxy XCover,
  Galaxy Ace, Galaxy Core, Galaxy Grand, Galaxy Gran, Galaxy Win, Galaxy Young, Galaxy Pocket, Galaxy Fame,
  Galaxy Mega, Galaxy On, Duos,
  # Motorola, Lenovo
  Moto, Moto C, Moto E, Moto G, Moto X, Moto Z, Moto Maxx, Moto G Power, Moto G Stylus, Moto G Play, Edge, Razr,
  Droid, Defy, ThinkPhone, One Vision, One Action, One Fusion, One Macro, One Hyper, Vibe, Phab,
  # Xiaomi
  Redmi, Redmi Note, Mi, Mi Mix, Mi Max, Mi Note, Poco, Pocophone, Black Shark,
  # LG, Sony, Nokia, Asus, HTC, Google
  Optimus, Stylo, Stylus, Velvet, ThinQ, X Power, Aristo, Xperia, Lumia, Asha, ZenFone, ZenFone Max, ZenFone Go,
  ZenFone Selfie, ZenFone Zoom, ROG Phone, Desire, Wildfire, Pixel, Pixel Fold, Nexus,
  # Huawei, Honor, Oppo, OnePlus, Realme, Vivo
  Ascend, Mate, Nova Plus, Nova Lite, Pura, P Smart, Magic, Reno, Find X, Find N, Nord, Nord CE, Narzo, GT Neo, Note,
  # Others
  Blade, Axon, ZMax, RedMagic, One Touch, OneTouch, Pixi, Idol, Pop, Spark, Camon, Pova, Hot, Zero, Armor, Power Armor,
  KingKong, Bison, DuraForce, Aquos, Aquaris, Twist, Canvas, Agni, Blaze, Yuva, KeyOne, Passport,
  아이폰, آیفون, ايفون, 갤럭시,
  # Variants
  Pro, Pro Max, Pro+, Plus, Max, Mini, Ultra, Lite, FE, Neo, Prime, Play, Power, Fusion,
  Metal, Style, Turbo, Zoom, Active, Compact, Fold, Flip, Go, Core, Selfie, Macro, XL, SE, GT, CE, Music, Colors, DTV,
  Edge+, Special Edition]
