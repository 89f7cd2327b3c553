// Makes a page that works from a disk: there, a browser loads no modules.
#pragma once

#include "support/files.hpp"
#include "support/json.hpp"

namespace fenkit {

// The page with its style sheets, its SVG images, its module and all that this imports put inside.
// The modules end up in one scope, so their top-level names must differ. `data` goes before them.
std::string oneFilePage(const fs::path& html, const std::string& data);

// An element that holds `value` as JSON.
std::string dataElement(const std::string& id, const Json& value);

}  // namespace fenkit
