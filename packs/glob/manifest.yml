# A whole folder of GIFs in one line.
# Build it with: packgen build packs/glob/manifest.yml

pack:
  name: glob

animations:
  # The * stands for any name, and each file becomes an emoji named after it: :coin:, :flame: and :zap:.
  # Keep the quotes: YAML misreads a bare value that starts with *.
  - gif: "../../assets/examples/glob/*.gif"
