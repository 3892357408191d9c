# Build with: packgen build manifest.yml
pack:
  name: emoji
  description: Animated emoji
  # Any of craftengine, nexo, oraxen, itemsadder and geyser. Without this line it is craftengine.
  # plugins: [nexo]

# These apply to every animation. Put the same keys in an entry to change only that one.
defaults:
  # What players type: "Pepe (1).gif" is :pepe_1:
  keywords: [":<slug>:"]
  # Open to all players. To give each folder a permission of its own, write "emoji.<category>" for false.
  permission: false
  # Crops away empty margins.
  trim: true
  # Clears flat backgrounds, such as white ones.
  # background: auto
  # How big an emoji shows. 11 fits a line of chat.
  # height: 22

animations:
