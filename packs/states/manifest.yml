# Several emoji from one character's sprite sheet. Each state is named after its entry: :hero_walk:.
# Build it with: packgen build packs/states/manifest.yml

pack:
  name: states

animations:
  - name: hero
    sheet: ../../assets/examples/states/hero.png
    cell: 48x38
    height: 19
    # Milliseconds a frame, for the states that give no `delay` of their own.
    delay: 150
    # Rows and frames are counted from 0.
    states:
      # Only the first two frames of the top row.
      stand: {row: 0, count: 2, delay: 500}
      walk: {row: 1}
      # The same frames in a mirror.
      walk_left: {row: 1, flip: horizontal}
      # The row holds the way up; `pingpong` plays it back down.
      jump: {row: 2, play: pingpong, delay: 100}
      # `order` picks frames, and may repeat them.
      strike: {row: 3, order: [0, 0, 1, 2, 2, 3]}
