  {{key}}:
    path: {{texture}}
    scale_ratio: {{height}}
    y_position: {{ascent}}
    symbol: {{char}}
    permission_suffix: {{key}}
    show_in_gui: true
