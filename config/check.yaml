# What `keel check` runs, over the project's own config.
format: 1
extends: headless
modules:
  remote: {enabled: false}
  world: {settings: {open_scene: false}}
  timeline: {enabled: false}
  scripting: {settings: {callbacks: false}}
  tools: {enabled: true}
  net: {settings: {serve: false, connect: null, token: null}}
