# Written by packgen. Change the manifest and build again: edits here are replaced.
images:
  "minecraft:wave_gif":
    height: 11
    ascent: 9
    font: "minecraft:default"
    file: "minecraft:font/anim/wave_gif.png"
    char: "\uE800"
  "minecraft:long_gif":
    height: 25
    ascent: 20
    font: "minecraft:default"
    file: "minecraft:font/anim/long_gif.png"
    char: "\uE802"
  "minecraft:long_gif_2":
    height: 25
    ascent: 20
    font: "minecraft:default"
    file: "minecraft:font/anim/long_gif_2.png"
    char: "\uE803"
  "minecraft:long_gif_3":
    height: 25
    ascent: 20
    font: "minecraft:default"
    file: "minecraft:font/anim/long_gif_3.png"
    char: "\uE804"
  "minecraft:banner_gif":
    height: 20
    ascent: 16
    font: "minecraft:default"
    file: "minecraft:font/anim/banner_gif.png"
    char: "\uE806"
  "minecraft:banner_gif_2":
    height: 20
    ascent: 16
    font: "minecraft:default"
    file: "minecraft:font/anim/banner_gif_2.png"
    char: "\uE807"
  "minecraft:banner_gif_3":
    height: 20
    ascent: 16
    font: "minecraft:default"
    file: "minecraft:font/anim/banner_gif_3.png"
    char: "\uE808"
  "minecraft:banner_gif_4":
    height: 20
    ascent: 16
    font: "minecraft:default"
    file: "minecraft:font/anim/banner_gif_4.png"
    char: "\uE809"
  "minecraft:banner_gif_5":
    height: 20
    ascent: 16
    font: "minecraft:default"
    file: "minecraft:font/anim/banner_gif_5.png"
    char: "\uE80A"
  "minecraft:grown_gif":
    height: 22
    ascent: 18
    font: "minecraft:default"
    file: "minecraft:font/anim/grown_gif.png"
    char: "\uE813"
  "minecraft:grown_gif_2":
    height: 22
    ascent: 18
    font: "minecraft:default"
    file: "minecraft:font/anim/grown_gif_2.png"
    char: "\uE814"
  "minecraft:grown_gif_3":
    height: 22
    ascent: 18
    font: "minecraft:default"
    file: "minecraft:font/anim/grown_gif_3.png"
    char: "\uE815"
  "minecraft:old_text/grown_1":
    height: 22
    ascent: 18
    font: "minecraft:default"
    file: "minecraft:font/anim/grown_gif_one_page.png"
    char: "\uE80C"
  "minecraft:old_text/grown_2":
    height: 22
    ascent: 18
    font: "minecraft:default"
    file: "minecraft:font/anim/grown_gif_one_page.png"
    char: "\uE80F"
  "minecraft:grid_gif":
    height: 48
    ascent: 42
    font: "minecraft:default"
    file: "minecraft:font/anim/grid_gif.png"
    char: "\uE80D"
  "minecraft:sprite_gif":
    height: 8
    ascent: 8
    font: "minecraft:default"
    file: "minecraft:font/anim/sprite_gif.png"
    char: "\uE80E"

templates:
  "minecraft:anim_emoji/wave":
    content: "<!shadow><white><image:minecraft:wave_gif></white></!shadow>"
  "minecraft:anim_emoji/long":
    content: "<!shadow><white><!b><image:minecraft:long_gif><shift:-26><image:minecraft:long_gif_2><shift:-26><image:minecraft:long_gif_3></!b></white></!shadow>"
  "minecraft:anim_emoji/banner":
    content: "<!shadow><white><!b><image:minecraft:banner_gif><shift:-1><image:minecraft:banner_gif_2><shift:-1><image:minecraft:banner_gif_3><shift:-1><image:minecraft:banner_gif_4><shift:-1><image:minecraft:banner_gif_5></!b></white></!shadow>"
  "minecraft:anim_emoji/grown":
    content: "<!shadow><white><!b><image:minecraft:grown_gif><shift:-23><image:minecraft:grown_gif_2><shift:-23><image:minecraft:grown_gif_3></!b></white></!shadow>"
  "minecraft:anim_emoji/grid":
    content: "<!shadow><color:#fd1400><image:minecraft:grid_gif></color></!shadow>"
  "minecraft:anim_emoji/sprite":
    content: "<!shadow><white><sprite:gui:'minecraft:anim/sprite_gif'></white></!shadow>"

emoji:
  "minecraft:gif_wave":
    content: "<!shadow><white><image:minecraft:wave_gif></white></!shadow>"
    content_overrides:
      chat: "<hover:show_text:':wave:'><!b><!i><!shadow><white><image:minecraft:wave_gif></white></!shadow></!i></!b></hover>"
      book: "<hover:show_text:':wave:'><!b><!i><!shadow><white><image:minecraft:wave_gif></white></!shadow></!i></!b></hover>"
      sign: "<!b><!i><!shadow><white><image:minecraft:wave_gif></white></!shadow></!i></!b>"
      anvil: "<!i><!shadow><white><image:minecraft:wave_gif></white></!shadow></!i>"
    image: "minecraft:wave_gif"
    keywords: [":wave:"]
  "minecraft:gif_long":
    content: "<!shadow><white><!b><image:minecraft:long_gif><shift:-26><image:minecraft:long_gif_2><shift:-26><image:minecraft:long_gif_3></!b></white></!shadow>"
    content_overrides:
      chat: "<hover:show_text:':long:'><!b><!i><!shadow><white><!b><image:minecraft:long_gif><shift:-26><image:minecraft:long_gif_2><shift:-26><image:minecraft:long_gif_3></!b></white></!shadow></!i></!b></hover>"
      book: "<hover:show_text:':long:'><!b><!i><!shadow><white><!b><image:minecraft:long_gif><shift:-26><image:minecraft:long_gif_2><shift:-26><image:minecraft:long_gif_3></!b></white></!shadow></!i></!b></hover>"
      sign: "<!b><!i><!shadow><white><!b><image:minecraft:long_gif><shift:-26><image:minecraft:long_gif_2><shift:-26><image:minecraft:long_gif_3></!b></white></!shadow></!i></!b>"
      anvil: "<!i><!shadow><white><!b><image:minecraft:long_gif><shift:-26><image:minecraft:long_gif_2><shift:-26><image:minecraft:long_gif_3></!b></white></!shadow></!i>"
    image: "minecraft:long_gif"
    permission: "emoji.vip"
    keywords: [":long:"]
  "minecraft:gif_grown":
    content: "<!shadow><white><!b><image:minecraft:grown_gif><shift:-23><image:minecraft:grown_gif_2><shift:-23><image:minecraft:grown_gif_3></!b></white></!shadow>"
    content_overrides:
      chat: "<hover:show_text:':grown:'><!b><!i><!shadow><white><!b><image:minecraft:grown_gif><shift:-23><image:minecraft:grown_gif_2><shift:-23><image:minecraft:grown_gif_3></!b></white></!shadow></!i></!b></hover>"
      book: "<hover:show_text:':grown:'><!b><!i><!shadow><white><!b><image:minecraft:grown_gif><shift:-23><image:minecraft:grown_gif_2><shift:-23><image:minecraft:grown_gif_3></!b></white></!shadow></!i></!b></hover>"
      sign: "<!b><!i><!shadow><white><!b><image:minecraft:grown_gif><shift:-23><image:minecraft:grown_gif_2><shift:-23><image:minecraft:grown_gif_3></!b></white></!shadow></!i></!b>"
      anvil: "<!i><!shadow><white><!b><image:minecraft:grown_gif><shift:-23><image:minecraft:grown_gif_2><shift:-23><image:minecraft:grown_gif_3></!b></white></!shadow></!i>"
    image: "minecraft:grown_gif"
    keywords: [":grown:"]
  "minecraft:gif_grid":
    content: "<!shadow><color:#fd1400><image:minecraft:grid_gif></color></!shadow>"
    content_overrides:
      chat: "<hover:show_text:':grid:'><!b><!i><!shadow><color:#fd1400><image:minecraft:grid_gif></color></!shadow></!i></!b></hover>"
      book: "<hover:show_text:':grid:'><!b><!i><!shadow><color:#fd1400><image:minecraft:grid_gif></color></!shadow></!i></!b></hover>"
      sign: "<!b><!i><!shadow><color:#fd1400><image:minecraft:grid_gif></color></!shadow></!i></!b>"
      anvil: "<!i><!shadow><color:#fd1400><image:minecraft:grid_gif></color></!shadow></!i>"
    image: "minecraft:grid_gif"
    keywords: [":grid:"]
  "minecraft:gif_sprite":
    content: "<!shadow><white><sprite:gui:'minecraft:anim/sprite_gif'></white></!shadow>"
    content_overrides:
      chat: "<hover:show_text:':sprite:'><!b><!i><!shadow><white><sprite:gui:'minecraft:anim/sprite_gif'></white></!shadow></!i></!b></hover>"
      book: "<hover:show_text:':sprite:'><!b><!i><!shadow><white><sprite:gui:'minecraft:anim/sprite_gif'></white></!shadow></!i></!b></hover>"
      sign: "<!b><!i><!shadow><white><sprite:gui:'minecraft:anim/sprite_gif'></white></!shadow></!i></!b>"
      anvil: "<!i><!shadow><white><sprite:gui:'minecraft:anim/sprite_gif'></white></!shadow></!i>"
    image: "minecraft:sprite_gif"
    keywords: [":sprite:"]

# For holograms, menus and tab lists: <global:gif_NAME>
global_variables:
  "gif_wave": "<!shadow><white><image:minecraft:wave_gif></white></!shadow>"
  "gif_long": "<!shadow><white><!b><image:minecraft:long_gif><shift:-26><image:minecraft:long_gif_2><shift:-26><image:minecraft:long_gif_3></!b></white></!shadow>"
  "gif_banner": "<!shadow><white><!b><image:minecraft:banner_gif><shift:-1><image:minecraft:banner_gif_2><shift:-1><image:minecraft:banner_gif_3><shift:-1><image:minecraft:banner_gif_4><shift:-1><image:minecraft:banner_gif_5></!b></white></!shadow>"
  "gif_grown": "<!shadow><white><!b><image:minecraft:grown_gif><shift:-23><image:minecraft:grown_gif_2><shift:-23><image:minecraft:grown_gif_3></!b></white></!shadow>"
  "gif_grid": "<!shadow><color:#fd1400><image:minecraft:grid_gif></color></!shadow>"
  "gif_sprite": "<!shadow><white><sprite:gui:'minecraft:anim/sprite_gif'></white></!shadow>"

# The sheets hold data in their pixels.
skip_optimization:
  texture:
    - "assets/minecraft/textures/font/anim/"
