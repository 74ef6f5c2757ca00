# A dedicated server: the simulation, listening for clients.
format: 1
extends: simulation
modules:
  net: {settings: {serve: true}}
