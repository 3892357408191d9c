  - name: {{name}}
    {{kind}}: {{file}}
    cut: {{cut}}
    fps: {{fps}}
    order: {{order}}
    height: {{height}}
    ascent: {{ascent}}
    keywords: {{keywords}}
    completion: {{completion}}
    permission: {{permission}}
