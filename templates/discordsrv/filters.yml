# Written by packgen. Paste this over the two keys of the same names in plugins/DiscordSRV/config.yml.
# If you have filters of your own there, or another pack's, keep them between the braces.
DiscordChatChannelGameFilters: {
{{to_discord}}  }
DiscordChatChannelDiscordFilters: {
  # DiscordSRV's own two, which keep its list of players out of the game.
  ".*Online players \\(.*": "",
  ".*\\*\\*No online players\\*\\*.*": "",
{{to_game}}  }
