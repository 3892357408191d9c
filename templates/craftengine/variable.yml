  "gif_{{id}}": "{{content}}"
