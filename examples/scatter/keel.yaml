# Opens the editor. Choose Window > Scatter, select `grove`, and click Scatter. The add-on is in module/.
format: 1
extends: editor
project: .
scene: scenes/main.yaml
modules:
  scatter: {}
