  {{key}}:
    height: {{height}}
    ascent: {{ascent}}
    font: {{font}}
    file: {{texture}}
    char: {{char}}
