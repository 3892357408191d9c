  - name: {{name}}
    sheet: {{sheet}}
    g: {{g}}
    image: {{image}}
    height: {{height}}
    ascent: {{ascent}}
    font: {{font}}
    char: {{char}}
    keywords: {{keywords}}
    completion: {{completion}}
    permission: {{permission}}
