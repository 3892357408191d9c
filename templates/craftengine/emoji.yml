  "{{namespace}}:gif_{{id}}":
    content: "{{content}}"
    content_overrides:
      anvil: "<!i>{{content}}</!i>"
    image: "{{namespace}}:{{image}}"
    permission: {{permission}}
    keywords: {{keywords}}
