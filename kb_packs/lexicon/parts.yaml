# A title that opens with one of these is of that component, whatever device it goes on to name.
parts: [RAM, memory, memória, mémoire, Arbeitsspeicher, pamięć, память, модуль, SSD, HDD, disco, disque, dysk, Festplatte,
  накопитель, pendrive, processor, processador, procesador, processeur, Prozessor, processore, procesor, процессор, процесор,
  battery, bateria, batterie, Akku, batteria, аккумулятор, акумулятор, tela, frontal, дисплей, матрица, conector, tampa, tapa]
