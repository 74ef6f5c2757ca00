# A button of a menu.
format: 1
entities:
  - name: button
    components:
      panel: {size: [280, 48], radius: 8, color: [0.2, 0.23, 0.36]}
      label: {text: Button, size: 20, anchor: center}
      button: {hover_color: [0.33, 0.38, 0.58], press_color: [0.14, 0.16, 0.26]}
      script.MenuButton: {order: confirm}
