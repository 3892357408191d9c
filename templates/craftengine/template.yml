  "{{namespace}}:anim_emoji/{{id}}":
    content: "{{content}}"
