#include "judge/pipeline/cache.hpp"

#include <atomic>
#include <thread>

#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

class CacheTest : public testing::Test {
protected:
    static Hash key(int number) { return key_of({std::to_string(number)}); }

    Cache::Entry put(int number) {
        return *cache.find_or_make(key(number), [&](const std::filesystem::path& draft) {
            ++fills;
            write_file(draft / "data", std::string(kib(100).bytes, 'x'));
            return true;
        });
    }

    TemporaryDirectory scratch;
    std::filesystem::path root = scratch.path() / "cache";
    Cache cache{root, mib(1)};
    std::atomic<int> fills = 0;
};

TEST_F(CacheTest, KeysTellSplitsApart) {
    EXPECT_NE(key_of({"ab", "c"}), key_of({"a", "bc"}));
}

TEST_F(CacheTest, IsPrivateAndDisposable) {
    put(1);
    EXPECT_EQ(std::filesystem::status(root).permissions(), std::filesystem::perms::owner_all);
    std::filesystem::remove_all(root);
    EXPECT_TRUE(std::filesystem::exists(put(1).path / "data"));
    EXPECT_EQ(fills, 2);
}

TEST_F(CacheTest, StaysBoundedButSparesWhatIsInUse) {
    const Cache::Entry held = put(0);
    for (int i = 1; i <= 40; ++i) {
        put(i);
    }
    EXPECT_LE(std::ranges::distance(std::filesystem::directory_iterator{root / "entries"}), 10);
    EXPECT_EQ(read_file(held.path / "data").size(), kib(100).bytes);
    EXPECT_FALSE(cache.find(key(1)));
    EXPECT_TRUE(cache.find(key(40)));
}

TEST_F(CacheTest, ReplacesADamagedEntry) {
    std::filesystem::resize_file(put(1).path / "data", 0);
    EXPECT_FALSE(cache.find(key(1)));
    EXPECT_EQ(read_file(put(1).path / "data").size(), kib(100).bytes);
}

TEST_F(CacheTest, FailedFillLeavesNothing) {
    const auto fail = [](const std::filesystem::path& draft) -> bool {
        write_file(draft / "data", "half");
        throw std::runtime_error{"lost"};
    };
    EXPECT_THROW(std::ignore = cache.find_or_make(key(1), fail), std::runtime_error);
    EXPECT_FALSE(cache.find_or_make(key(1), [](const auto&) { return false; }));
    EXPECT_FALSE(cache.find(key(1)));
    EXPECT_TRUE(std::filesystem::is_empty(*std::filesystem::directory_iterator{root / "work"}));
}

TEST_F(CacheTest, ClearsWhatAKilledProcessLeftButNotWhatALiveOneUses) {
    const TemporaryDirectory used = Cache{root, mib(1)}.workspace();
    std::filesystem::create_directories(root / "work/0123456789abcdef/left");
    std::ignore = Cache{root / ".", mib(1)}.workspace();  // Under another name it acts as another process would.
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator{root / "work"}), 2);
    EXPECT_FALSE(std::filesystem::exists(root / "work/0123456789abcdef"));
    EXPECT_TRUE(std::filesystem::exists(used.path()));
}

TEST_F(CacheTest, OnlyOneMakesAnEntry) {
    cache.make_unless_busy(key(0), [&](const auto&) {
        Cache{root, mib(1)}.make_unless_busy(key(0), [&](const auto&) { return ++fills > 0; });
        return true;
    });
    EXPECT_EQ(fills, 0);
    {
        std::vector<std::jthread> threads(8);
        for (std::jthread& thread : threads) {
            thread = std::jthread{[&] { put(1); }};
        }
    }
    EXPECT_EQ(fills, 1);
}

TEST_F(CacheTest, EvictionNeverBreaksAReader) {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
        thread = std::jthread{[&] {
            for (int i = 0; i < 100; ++i) {
                const Cache::Entry entry = put(i * 7 % 23);
                EXPECT_EQ(read_file(entry.path / "data").size(), kib(100).bytes);
            }
        }};
    }
}

}  // namespace gavel::pipeline
