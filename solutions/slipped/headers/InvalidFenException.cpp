// Everything is in the header, like a Java class.
#include "InvalidFenException.hpp"
