# Build with: packgen build manifest.yml
pack:
  name: emoji
  description: Animated emoji
  # The plugin that turns keywords into emoji: craftengine, nexo, oraxen, itemsadder, or the free skript (Paper) or
  # styledchat (Fabric). Add geyser or discordsrv if you have them. Without this line it is craftengine.
  # plugins: [nexo]
  # With skript, styledchat or no plugin: where you host the zip.
  # url: https://download.mc-packs.net/pack/<sha1>.zip

# These apply to every animation. Put the same keys in an entry to change only that one.
defaults:
  # What players type: "Pepe (1).gif" is :pepe_1:
  keywords: [":<slug>:"]
  # Open to all players. To give each folder a permission of its own, write "emoji.<category>" for false.
  permission: false
  # Crops away empty margins, and shows the art at most twice as large.
  trim: auto
  # Clears flat backgrounds, such as white ones.
  # background: auto
  # How big an emoji shows. 11 fits a line of chat.
  # height: 22

animations:
