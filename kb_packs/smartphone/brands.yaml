brand: [Acer, AGM, Alcatel, Allview, Apple, Archos, Asus, BGH, BlackBerry, Blackview, Blu, Bluboo, Bmobile, BQ,
  Caterpillar: [CAT], CCE, Celkon, CMF, Coolpad, Crosscall, Cubot, DL, Doogee, Doro, Elephone, Energizer, Essential,
  Fairphone, Fossibot, Freetel, Gigaset, Gionee, Google, Gradiente, Haier, Hisense, HMD, Homtom, Honor, Hotwav, HTC,
  Huawei, Hyundai, iiiF150, Infinix, InFocus, Intex, iPro, iQOO, itel, Jovi, Kalley, Karbonn, Kodak, Krip, Kyocera,
  Lanix, Lava, Leagoo, LeEco: [LeTV], Lenovo, Lenoxx, LG, Logic, Maxwest, Meizu, Micromax, Microsoft, Mirage,
  Motorola, Multilaser: [Multi], Noblex, Nokia, Nothing, Nubia, NUU, Obabox, OnePlus: [One Plus], Oppo, Oscal,
  Oukitel, Palm, Panasonic, Pantech, Philco, Philips, Plum, Positivo, Quantum, Razer, Realme, Samsung, Semp, Sharp,
  Sky Devices, Sonim, Sony, Sony Ericsson, SPC, Symphony, TCL, Tecno, Ulefone, Umidigi, Unihertz, Vernee, Vertu, Vivo,
  Walton, Wiko, Wileyfox, Xiaomi, Xolo, Yezz, ZTE, Zuum]
