/* Goes before FreeType's sfnt module. Each check of a character map is one function, whose caller looks at
 * `valid->error`, so a return does what the jump would. */
#define FT_MAKE_OPTION_SINGLE_OBJECT
#include <freetype/freetype.h>
#include <freetype/internal/ftvalid.h>

#undef FT_INVALID_
#define FT_INVALID_(code) return valid->error = FT_THROW(code)
