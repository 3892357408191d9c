# Sprite sheets: pictures that hold all the frames of an animation side by side.
# Build it with: packgen build packs/sheets/manifest.yml

pack:
  name: sheets

animations:
  # A strip of square frames is cut up without help. `fps` is frames a second.
  - name: coin
    sheet: ../../assets/examples/sheets/coin_strip.png
    fps: 10

  # A Minecraft texture takes its pace from the .png.mcmeta file beside it.
  - name: fire
    sheet: ../../assets/examples/sheets/fire_strip.png

  # For any other grid, `cell` gives one frame's width and height in pixels.
  - name: rocket
    sheet: ../../assets/examples/sheets/rocket_cells.png
    cell: 24x48

  # A grid sheet made for the classic shader keeps its frames and pace, which its first pixel holds.
  - name: wizard
    sheet: ../../assets/examples/sheets/classic_grid.png
    g: 20

  # With `g` from 1 to 5, a sheet of any size is a classic legacy one: 2x2 frames.
  - name: lightning
    sheet: ../../assets/examples/sheets/classic_legacy.png
    g: 3
