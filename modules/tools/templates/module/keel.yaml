# A project to try the module in.
format: 1
extends: game
scene: scenes/main.yaml
library_paths: [$BUILT]   # where the build leaves the library
modules:
  "$NAME": {}
  window:
    settings: {title: "$NAME"}
