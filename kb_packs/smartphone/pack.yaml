# yaml-language-server: $schema=../pack.schema.json
description: Mobile phones
extends: handset

attributes:
  product_type:
    values: [Smartphone, Smartphones, Smart Phone, Cell Phone, Cellphone, Cellular Phone, Mobile Phone, Phone, Phablet,
      Feature Phone, Flip Phone, Celular, Telefone Celular, Telemóvel, Teléfono, Teléfono Celular, Teléfono Móvil,
      Teléfono Inteligente, Móvil, Cellular, Mobiles, Handys, Téléphone, Téléphone Portable, Telefono, Cellulare, Telefon, Smartfon,
      Cep Telefonu, Mobiltelefon, Điện Thoại, Смартфон, Смартфоны, Телефон, 스마트폰, 휴대폰, 手机, 手機, スマホ, スマートフォン, گوشی,
      هاتف, جوال, موبايل]
  brand:
    implied_by:
      Apple: [iPhone, 아이폰, آیفون, ايفون]
      Asus: [ZenFone, ROG Phone]
      Google: [Pixel, Nexus]
      Huawei: [Ascend, Mate, Pura, P Smart]
      LG: [Optimus, Stylo, Velvet]
      Motorola: [Moto, Razr, ThinkPhone]
      OnePlus: [Nord]
      Oppo: [Reno, Find X, Find N]
      Realme: [Narzo, GT Neo]
      Samsung: [Galaxy, 갤럭시]
      Sony: [Xperia]
      Tecno: [Camon, Pova]
      Xiaomi: [Redmi, Poco, Pocophone, Mi]
      ZTE: [Axon]
  screen_size:
    minimum: 1.4
    maximum: 8.5
    values: ['3.5"', '4"', '4.5"', '4.7"', '5"', '5.2"', '5.5"', '5,5"', '5.7"', '6"', '6.1"', '6.4"', '6.5"', '6,5"',
      '6.6"', '6.67"', '6.7"', '6.8"', 6.1 inch, 6.7 inch, "6,5 polegadas", 6.5 pulgadas]
    patterns: ['[4-6][.,]\d\d?(?! ?(?:g|mp|mm))']
  model:
    patterns: ['nova ?(?:\d\d?[it]?|y\d\d)(?! ?gb)']  # the word alone is Portuguese for "new"

accessories: [tempered glass, bumper, pouch, holster, holder, power bank, earphones, earbuds, headphones, digitizer,
  selfie stick, smartwatch, fone de ouvido, fone, braçadeira, vidrio templado, mica, audífonos, auriculares,
  Galaxy Watch, Galaxy Buds, Apple Watch, AirPods, powerbank, écouteurs, Kopfhörer, наушники, verre trempé, Panzerglas,
  modem, router, hotspot]

examples:
  - title: Smartphone Samsung Galaxy A54 5G 256GB 8GB RAM Tela 6,4" Câmera 50MP Android 13 Preto
    values: {brand: Samsung, model: Galaxy A54}
    specs: {storage_gb: 256, ram_gb: 8, screen_inches: 6.4, camera_mp: 50, os: Android, color: Black,
      model_name: Galaxy A54}
  - title: Celular XIAOMI Redmi Note 13 Pro 1TB 12GB RAM Azul Océano
    specs: {brand: Xiaomi, storage_gb: 1024, ram_gb: 12, color: Blue}
