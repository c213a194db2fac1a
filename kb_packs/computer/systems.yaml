os:
  - Windows
  - Windows 11: [윈11, 윈도우11, Win 11, W11, W11H, W11P, Windows 11 Home, Windows 11 Pro, Windows 11 Professional, Windows 11 S,
      Windows 11 Home S, Windows 11 S Mode, Windows 11 Home in S Mode, Windows 11 Home Single Language,
      Windows 11 SE, Win 11 Home, Win 11 Pro, Win 11 S, Win 11 H, W11 Home, W11 Pro]
  - Windows 10: [윈10, 윈도우10, Win 10, W10, W10H, W10P, Windows 10 Home, Windows 10 Pro, Windows 10 Professional, Windows 10 S,
      Windows 10 Home Single Language, Win 10 Home, Win 10 Pro, W10 Home, W10 Pro]
  - Windows 8.1: [Win 8.1, W8.1, Windows 8.1 Pro, Windows 8.1 Single Language]
  - Windows 8: [Win 8, W8, Windows 8 Pro, Windows 8 Single Language]
  - Windows 7: [Win 7, W7, Windows 7 Home, Windows 7 Basic, Windows 7 Home Basic, Windows 7 Home Premium, Windows 7 Starter, Windows 7 Pro,
      Windows 7 Professional, Windows 7 Ultimate, Win 7 Pro]
  - Windows Vista
  - Windows XP: [Win XP]
  - macOS: [Mac OS, Mac OS X, OS X, OSX, OS X Yosemite, OS X El Capitan, macOS Sierra, macOS High Sierra,
      macOS Mojave, macOS Catalina, macOS Big Sur, macOS Monterey, macOS Ventura, macOS Sonoma, macOS Sequoia]
  - ChromeOS: [Chrome OS, Google Chrome OS]
  - Linux: [Ubuntu, Ubuntu Linux, Linux Ubuntu, Debian, Linux Mint, Endless OS, Endless, Linux Endless, KeepOS,
      Keep OS, Linux KeepOS, Gutta, Linux Gutta, Linpus, Satux]
  - DOS: [프리도스, FreeDOS, Free DOS]
  - Android
