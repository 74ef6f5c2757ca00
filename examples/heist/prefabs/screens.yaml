# The title, the HUD and the two endings. The Rules script finds them by name.
format: 1
entities:
  - {name: screens}
  - name: title screen
    parent: screens
    components:
      panel: {anchor: left, size: [360, 0], stretch: [0, 1], radius: 0, color: [0.04, 0.05, 0.1, 0.88]}
  - name: title
    parent: title screen
    components:
      label: {text: HEIST, size: 88, color: [0.95, 0.72, 0.3], anchor: top_left, offset: [36, 70]}
  - name: story
    parent: title screen
    components:
      label:
        text: "Take the key. Open the vault.\nBring the diamond to the van.\nKeep out of the torchlight."
        size: 19
        color: [0.78, 0.82, 0.92]
        anchor: top_left
        offset: [40, 190]
  - name: play
    parent: title screen
    prefab: prefabs/button.yaml
    components:
      panel: {anchor: top_left, offset: [40, 310], color: [0.72, 0.22, 0.2]}
      label: {text: Play   (Enter)}
      script.MenuButton: {order: confirm}
  - name: quit
    parent: title screen
    prefab: prefabs/button.yaml
    components:
      panel: {anchor: top_left, offset: [40, 370]}
      label: {text: Quit   (Esc)}
      script.MenuButton: {order: back}
  - name: verbs
    parent: title screen
    components:
      label: {text: "Sneak\nRun\nThrow\nPlay", size: 17, color: [0.95, 0.72, 0.3], anchor: top_left, offset: [40, 480]}
  - name: keys
    parent: title screen
    components:
      label: {text: "W A S D\nShift\nSpace\nEnter", size: 17, color: [0.78, 0.82, 0.92], anchor: top_left, offset: [115, 480]}
  - name: pad
    parent: title screen
    components:
      label:
        text: "Left stick\nLeft trigger\nRight trigger\nStart"
        size: 17
        color: [0.78, 0.82, 0.92]
        anchor: top_left
        offset: [215, 480]
  - {name: hud, parent: screens, components: {panel: {enabled: false, size: [0, 0], stretch: [1, 1], color: [0, 0, 0, 0]}}}
  - name: goal
    parent: hud
    components:
      panel: {anchor: top_left, offset: [18, 18], size: [440, 42], radius: 8, color: [0.04, 0.05, 0.1, 0.88]}
      label: {text: "", size: 17, color: [0.95, 0.72, 0.3], anchor: left, offset: [16, 0]}
  - name: pockets
    parent: hud
    components:
      panel: {anchor: top_right, offset: [-18, 18], size: [190, 42], radius: 8, color: [0.04, 0.05, 0.1, 0.88]}
      label: {text: "", size: 17, anchor: center}
  - name: seen
    parent: hud
    components:
      panel: {enabled: false, anchor: top, offset: [0, 18], size: [150, 42], radius: 21, color: [0.85, 0.16, 0.16]}
      label: {text: SEEN, size: 19, color: [1, 1, 1], anchor: center}
  - name: sought
    parent: hud
    components:
      panel: {enabled: false, anchor: top, offset: [0, 18], size: [150, 42], radius: 21, color: [1, 0.75, 0.15]}
      label: {text: SEARCHING, size: 19, color: [0.09, 0.1, 0.16], anchor: center}
  - name: hints
    parent: hud
    components:
      panel: {anchor: bottom, offset: [0, -14], size: [560, 30], radius: 15, color: [0.04, 0.05, 0.1, 0.7]}
      label:
        text: "W A S D  sneak        Shift  run, loudly        Space  throw a bottle"
        size: 15
        color: [0.78, 0.82, 0.92]
        anchor: center
  - name: win screen
    parent: screens
    components:
      panel: {enabled: false, anchor: bottom, offset: [0, -36], size: [560, 220], radius: 14, color: [0.04, 0.05, 0.1, 1]}
  - name: win heading
    parent: win screen
    components:
      label: {text: A CLEAN GETAWAY, size: 52, color: [0.3, 1, 0.6], anchor: top, offset: [0, 20]}
  - {name: record, parent: win screen, components: {label: {text: "", size: 19, color: [0.78, 0.82, 0.92], anchor: top, offset: [0, 96]}}}
  - name: win again
    parent: win screen
    prefab: prefabs/button.yaml
    components:
      panel: {anchor: bottom, offset: [-124, -26], color: [0.72, 0.22, 0.2], size: [232, 48]}
      label: {text: Again   (Enter)}
      script.MenuButton: {order: confirm}
  - name: win menu
    parent: win screen
    prefab: prefabs/button.yaml
    components:
      panel: {anchor: bottom, offset: [124, -26], size: [232, 48]}
      label: {text: Menu   (Esc)}
      script.MenuButton: {order: back}
  - name: loss screen
    parent: screens
    components:
      panel: {enabled: false, anchor: bottom, offset: [0, -36], size: [560, 220], radius: 14, color: [0.04, 0.05, 0.1, 1]}
  - name: loss heading
    parent: loss screen
    components:
      label: {text: CAUGHT, size: 52, color: [1, 0.3, 0.25], anchor: top, offset: [0, 20]}
  - name: advice
    parent: loss screen
    components:
      label:
        text: Guards hear you run. A bottle draws them away.
        size: 19
        color: [0.78, 0.82, 0.92]
        anchor: top
        offset: [0, 96]
  - name: loss again
    parent: loss screen
    prefab: prefabs/button.yaml
    components:
      panel: {anchor: bottom, offset: [-124, -26], color: [0.72, 0.22, 0.2], size: [232, 48]}
      label: {text: Again   (Enter)}
      script.MenuButton: {order: confirm}
  - name: loss menu
    parent: loss screen
    prefab: prefabs/button.yaml
    components:
      panel: {anchor: bottom, offset: [124, -26], size: [232, 48]}
      label: {text: Menu   (Esc)}
      script.MenuButton: {order: back}
