# Written by packgen. Change the manifest and build again: edits here are replaced.
namespace: "{{namespace}}"
description: {{description}}
