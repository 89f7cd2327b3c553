#include "instructor/class/one_file_page.hpp"

#include <fmt/format.h>

#include "support/pattern.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

std::string withItsImports(const fs::path& module, std::vector<fs::path>& included) {
  static const Pattern import(R"re((?m)^import \{[^}]*\} from "(.+)";\n)re");
  static const Pattern exportWord("(?m)^export (\\{\\};)?");
  if (std::find(included.begin(), included.end(), module) != included.end()) {
    return "";
  }
  included.push_back(module);
  std::string imported;
  std::string own = withLineFeeds(readFile(module));
  while (const std::optional<Strings> parts = import.search(own)) {
    imported += withItsImports((module.parent_path() / (*parts)[1]).lexically_normal(), included);
    own = replaceAll(own, (*parts)[0], "");
  }
  return imported + exportWord.replace(own, "");
}

}  // namespace

std::string oneFilePage(const fs::path& html, const std::string& data) {
  static const Pattern link(
      R"re(^(.*?)<(link|script|img) [^>]*(?:href|src)="([^"]+\.(?:css|js|svg))"[^>]*>(.*))re");
  constexpr size_t kRoomBesideData = size_t{1}
                                     << 20;  // So that a large page is not copied to grow.
  std::string page;
  std::vector<fs::path> modules;
  for (const std::string& line : splitLines(withLineFeeds(readFile(html)))) {
    const std::optional<Strings> parts = link.search(line);
    if (!parts) {
      page += line + "\n";
      continue;
    }
    const fs::path file = (html.parent_path() / (*parts)[3]).lexically_normal();
    page += (*parts)[1];
    if ((*parts)[2] == "script") {
      page.reserve(data.size() + kRoomBesideData);
      page.append(data).append("<script type=\"module\">\n" + withItsImports(file, modules));
    } else {
      page += (*parts)[2] == "link" ? "<style>\n" + readFile(file) + "</style>" : readFile(file);
    }
    page += (*parts)[4] + "\n";
  }
  return page;
}

// With no "<" in it, no text can end the element or open a comment.
std::string dataElement(const std::string& id, const Json& value) {
  return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id,
                     replaceAll(jsonText(value, -1), "<", "\\u003c"));
}

}  // namespace fenkit
