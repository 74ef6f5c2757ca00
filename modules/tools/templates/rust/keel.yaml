  scripting: {}
  rust: {}   # builds the scripts
  game: {}   # the library that they become
library_paths: [.keel/modules]
