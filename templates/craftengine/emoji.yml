  "{{namespace}}:gif_{{id}}":
    content: "{{content}}"
    content_overrides:
      chat: {{hovering}}
      book: {{hovering}}
      sign: "{{upright}}"
      anvil: "<!i>{{content}}</!i>"
    image: "{{namespace}}:{{image}}"
    permission: {{permission}}
    keywords: {{keywords}}
    chat_completion: {{not_completed}}
