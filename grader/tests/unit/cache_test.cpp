#include "support/cache.hpp"

#include "support/hash.hpp"
#include "support/kits.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

TEST(CacheFolder, ADamagedEntryIsAMissingOne) {
  const Folder folder;
  const Cache cache(folder.path());
  cache.store(hashOf("key"), "value");
  EXPECT_EQ(cache.load(hashOf("key")), "value");
  for (const auto& [name, bytes] : readFolder(folder.path())) {
    writeFile(folder / name, replaceAll(bytes, "value", "vAlue"));
  }
  EXPECT_EQ(cache.load(hashOf("key")), std::nullopt);
}

TEST(CacheFolder, AToolIsMadeOnceUntilItIsDamaged) {
  const Folder folder;
  int made = 0;
  const auto obtain = [&] {
    return *Cache(folder.path()).tool("key", "tool", [&](const fs::path& target) {
      writeFile(target, "version " + std::to_string(++made));
      return true;
    }) / "tool";
  };
  forEachInParallel(4, 4, [&](size_t) { EXPECT_EQ(readFile(obtain()), "version 1"); });
  writeFile(obtain(), "cut");
  EXPECT_EQ(readFile(obtain()), "version 2");
}

TEST(CacheFolder, StaysWithinItsBound) {
  const Folder folder;
  const Setting bound("FENKIT_CACHE_MB", "4");
  const Cache cache(folder.path());
  for (int i = 0; i < 3000; i++) {
    cache.store(hashOf(std::to_string(i)), std::string(1000, 'x'));
  }
  size_t total = 0;
  for (const auto& [name, bytes] : readFolder(folder.path())) {
    total += bytes.size();
  }
  EXPECT_GT(total, size_t{1} << 19);
  EXPECT_LE(total, size_t{1} << 20);
}

TEST(CacheFolder, AnEntryThatIsTooLargeLeavesTheOthers) {
  const Folder folder;
  const Setting bound("FENKIT_CACHE_MB", "1");
  const Cache cache(folder / "cache");
  cache.store("aa-small", "kept");
  fs::last_write_time(folder / "cache/entries/aa/aa-small",
                      fs::file_time_type::clock::now() - std::chrono::hours(1));
  cache.store("aa-large", std::string(5000, 'x'));
  EXPECT_EQ(cache.load("aa-small"), "kept");
}

TEST(CacheFolder, IsTrimmedWhenItsBoundIsLowered) {
  const Folder folder;
  {
    const Cache roomy(folder.path());
    roomy.store(hashOf("entry"), std::string(100'000, 'x'));
    roomy.tool("key", "tool", [](const fs::path& target) {
      writeFile(target, std::string(2'000'000, 'x'));
      return true;
    });
  }
  EXPECT_EQ(readFolder(folder.path()).size(), 4U);
  const Setting bound("FENKIT_CACHE_MB", "1");
  { const Cache small(folder.path()); }
  EXPECT_EQ(readFolder(folder.path()).size(), 1U);
}

}  // namespace
}  // namespace fenkit
