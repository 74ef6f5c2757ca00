format: 1
name: gadget
version: "1.0.0"
description: Counts
license: MIT
abi: "1.0"
provides:
  services: {gadget.meter: 3}
  components: [gadget.dial]
  commands: [gadget.status]
requires: {world: 1}
uses: {assets: 1}
libraries:
  linux-x86_64:
    file: linux-x86_64/libgadget.so
    glibc: "2.34"
    needs: [ld-linux-x86-64.so.2, libc.so.6, libgcc_s.so.1]
files:
  LICENSE: "98a131ac4caec94b28178478a5dde7363388017a6e92f75955173bab0f5b5938"
  assets/notes.txt: b640e840b19d378660b32fb51ae18d67dccb4a8596a29e7bd72c1b2ae5928f41
  linux-x86_64/libgadget.so: df006643887ba4df29eea8c3eb111f5cdb46193f6adfaa77af772a049bd7932d
