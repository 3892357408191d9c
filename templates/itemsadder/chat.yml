    permission_suffix: {{suffix}}
    suggest_in_command: {{not_completed}}
    chat:
      hover:
        enabled: {{hovers}}
        override_text: {{hover}}
