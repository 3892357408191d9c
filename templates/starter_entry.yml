  - {{key}}: {{path}}
    name: {{name}}
