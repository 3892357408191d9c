/* Which packgen this is. The build generates both strings. */
#pragma once

/* The release, such as "1.2.3". */
extern const char packgen_version[];

/* The release and a checksum of its source, so that no build trusts another's cache. */
extern const char packgen_build_id[];
