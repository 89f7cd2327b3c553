#include "intake/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// libarchive gives names in the encoding of the thread's locale.
class Utf8Locale {
 public:
  Utf8Locale() {
    static locale_t const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

// A zip that does not mark its names as UTF-8 has either UTF-8 anyway (macOS) or a code page of
// Windows that it does not name. 850 has the Latin letters of 437 in the same places, and more.
std::string nameIn(archive_entry* entry) {
  const char* stored = archive_entry_pathname(entry);
  stored = stored != nullptr ? stored : archive_entry_pathname_utf8(entry);
  std::string name = stored != nullptr ? stored : "(a name that cannot be read)";
  if (!isUtf8(name)) {
    name = convertEncoding(name, "CP850", "UTF-8").value_or(validUtf8(name));
  }
  return composed(replaceAll(name, "\\", "/"));
}

using ArchiveFormat = int (*)(archive*);

std::shared_ptr<archive> readerFor(std::initializer_list<ArchiveFormat> formats) {
  std::shared_ptr<archive> reader(archive_read_new(), archive_read_free);
  for (const ArchiveFormat support : formats) {
    support(reader.get());
  }
  if (const std::optional<std::string> codePage = environment("FENKIT_ZIP_CODE_PAGE")) {
    const Utf8Locale locale;
    if (!convertEncoding("", codePage->c_str(), "UTF-8") ||
        archive_read_set_option(reader.get(), "zip", "hdrcharset", codePage->c_str()) !=
            ARCHIVE_OK) {
      throw UsageError("FENKIT_ZIP_CODE_PAGE is " + *codePage +
                       ", which `iconv -l` does not list.");
    }
  }
  return reader;
}

// A zip names each file twice: before its data, and in a list at the end. One that was cut short
// has no such list, or ends with that of a zip inside it, which libarchive would read in its place.
bool isCutZip(const std::function<int(archive*)>& open) {
  const auto firstName = [&](ArchiveFormat format) {
    const Utf8Locale locale;
    const std::shared_ptr<archive> reader = readerFor({format});
    archive_entry* entry = nullptr;
    const bool found = open(reader.get()) == ARCHIVE_OK &&
                       archive_read_next_header(reader.get(), &entry) >= ARCHIVE_WARN &&
                       entry != nullptr;
    // Only the list can tell that an entry is a folder, which adds a slash.
    return found ? replaceAll(nameIn(entry), "/", "") : "";
  };
  const std::string fromTheStart = firstName(archive_read_support_format_zip_streamable);
  return !fromTheStart.empty() &&
         fromTheStart != firstName(archive_read_support_format_zip_seekable);
}

}  // namespace

bool hasArchiveName(std::string_view name) {
  const std::string lower = lowerCase(name);
  const Strings endings = split(".zip .tar .tgz .tar.gz .tbz2 .tar.bz2 .txz .tar.xz .7z .rar", ' ');
  return std::ranges::any_of(endings,
                             [&](const std::string& ending) { return lower.ends_with(ending); });
}

// Only formats and filters that libarchive reads by itself, without starting a program.
ArchiveReader::ArchiveReader(const std::function<int(archive*)>& open)
    : archive_(readerFor({archive_read_support_format_zip, archive_read_support_format_tar,
                          archive_read_support_format_7zip, archive_read_support_format_rar,
                          archive_read_support_format_rar5, archive_read_support_filter_gzip,
                          archive_read_support_filter_bzip2, archive_read_support_filter_xz})) {
  if (isCutZip(open)) {
    throw ArchiveError("it was cut short");
  }
  if (open(archive_.get()) != ARCHIVE_OK) {
    fail();
  }
}

ArchiveReader::ArchiveReader(const fs::path& file)
    : ArchiveReader([&](archive* reader) {
        return archive_read_open_filename(reader, file.c_str(), 65536);
      }) {}

ArchiveReader::ArchiveReader(std::string_view bytes)
    : ArchiveReader([&](archive* reader) {
        return archive_read_open_memory(reader, bytes.data(), bytes.size());
      }) {}

void ArchiveReader::fail() const {
  const char* const format = archive_format_name(archive_.get());
  if (format != nullptr && contains(format, "deflation-64")) {
    throw UnsupportedPacking(
        "it is packed with Deflate64, which libarchive cannot read. Unpack it first, as with "
        "`unzip`, and grade the folder");
  }
  const char* reason = archive_error_string(archive_.get());
  throw ArchiveError(reason != nullptr ? trim(reason) : "it is damaged");
}

std::optional<ArchiveEntry> ArchiveReader::next() {
  const Utf8Locale locale;
  archive_entry* header = nullptr;
  const int outcome = archive_read_next_header(archive_.get(), &header);
  if (outcome == ARCHIVE_EOF) {
    return std::nullopt;
  }
  if (outcome != ARCHIVE_OK && outcome != ARCHIVE_WARN) {
    fail();
  }
  const std::string name = nameIn(header);
  Strings parts = split(name, '/');
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  ArchiveEntry entry{ArchiveEntry::Kind::File, join(parts, "/"),
                     static_cast<size_t>(std::max<int64_t>(archive_entry_size(header), 0))};
  if (archive_entry_filetype(header) == AE_IFDIR || name.ends_with('/')) {
    entry.kind = ArchiveEntry::Kind::Folder;
  } else if (name.starts_with('/') || hasItem(parts, "..") || name.find(":/") == 1) {
    entry = {ArchiveEntry::Kind::Outside, name, entry.size};
  } else if (archive_entry_filetype(header) != AE_IFREG ||
             archive_entry_hardlink(header) != nullptr) {
    entry.kind = ArchiveEntry::Kind::Link;
  }
  return entry;
}

bool ArchiveReader::stream(const std::function<bool(std::string_view)>& take) {
  char block[65536];
  while (true) {
    const la_ssize_t count = archive_read_data(archive_.get(), block, sizeof block);
    if (count < 0) {
      fail();
    }
    if (count == 0 || !take({block, static_cast<size_t>(count)})) {
      return count == 0;
    }
  }
}

std::optional<std::string> ArchiveReader::read(size_t limit) {
  std::string bytes;
  if (!stream([&](std::string_view block) { return bytes.append(block).size() <= limit; })) {
    return std::nullopt;
  }
  return bytes;
}

bool isProgram(std::string_view bytes) {
  return bytes.starts_with("#!") || bytes.starts_with("\177ELF");
}

std::string makeZip(const Files& files, time_t modified) {
  const Utf8Locale locale;
  std::string zip;
  const std::shared_ptr<archive> writer(archive_write_new(), archive_write_free);
  const auto collect = [](archive*, void* target, const void* block, size_t size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_set_format_zip(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  bool whole = archive_write_open(writer.get(), &zip, nullptr, collect, nullptr) == ARCHIVE_OK;
  for (const auto& [name, bytes] : files) {
    const std::shared_ptr<archive_entry> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (isProgram(bytes) ? 0755U : 0644U));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
    archive_entry_set_mtime(entry.get(), modified, 0);
    whole = whole && archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN &&
            archive_write_data(writer.get(), bytes.data(), bytes.size()) >= 0;
  }
  if (!whole || archive_write_close(writer.get()) != ARCHIVE_OK) {
    throw GraderFault("libarchive could not write a zip.");
  }
  return zip;
}

}  // namespace fenkit
