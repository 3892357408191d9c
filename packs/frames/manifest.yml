# An animation from a folder of numbered pictures, one for each frame.
# Build it with: packgen build packs/frames/manifest.yml

pack:
  name: frames

animations:
  # The files play in the order that you would count them: 2.png comes before 10.png.
  # `delay` is how long each shows, in milliseconds.
  - name: coin
    frames: ../../assets/examples/frames
    delay: 80
