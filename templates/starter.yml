# Build with: packgen build manifest.yml
# Players type a file's name between colons: wizard.gif is :wizard:
pack:
  name: emoji
  description: Animated emoji
  # Any of craftengine, nexo, oraxen and itemsadder.
  plugins: [craftengine]

# These apply to every animation. Put the same keys in an entry to change only that one.
defaults:
  # Open to all players. Without this line, each emoji needs the permission emoji.gif.NAME.
  permission: false
  # How big an emoji shows. 11 fits a line of chat.
  # height: 22
  # Lets a long animation take more sheets, so that no frame is dropped. Of the plugins, only CraftEngine can.
  # pages: 8

# A pattern such as "*.gif" takes in new files by itself. For any other: packgen add manifest.yml FILE
animations:
{{entries}}