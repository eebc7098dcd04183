// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

// Has the sign of b. Metal leaves % undefined for negative numbers.
template <typename T>
static constexpr T smod(T a, T b) {
    return T(a - a / b * b + b * T(a / b * b != a && (a ^ b) < T(0)));
}

// Apple's compiler may divide wrongly if it knows anything of an unsigned dividend.
template <typename T>
static T hidden(T dividend) {
    volatile uint zero = 0u;
    return dividend + uint(zero);
}

struct Data {
    uint n;
    float x;
    uint v[1];
};

struct Pair {
    uint a;
    float b;
};

static uint find(uint wanted, thread uint& calls, device Data& data, uint data_size) {
    ++calls;
    for (uint i = 0u; i < (data_size - 8u) / 4u; ++i) {
        if (data.v[i] == wanted) return i;
    }
    return 0xffffffffu;
}

static void skip(device Data& data, uint data_size) {
    for (uint i = 0u; i < data.n; ++i) {
        uint _1 = data.v[i];
        bool continue_loop = false;
        do {
            if (_1 == 0u) {
                if (data.x > 1.0f) {
                    if (data.x > 2.0f) break;
                    if (data.x > 3.0f) {
                        continue_loop = true;
                        break;
                    }
                    data.x -= 1.0f;
                }
                data.x *= 2.0f;
                break;
            }
            if (_1 == 1u) {
                data.x = 0.0f;
            }
        } while (false);
        if (continue_loop) continue;
        data.v[i] = 9u;
    }
}

static uint spin(thread uint& calls, device Data& data, uint data_size) {
    while (true) {
        if (atomic_fetch_add_explicit((device atomic_uint*)&data.n, 1u, memory_order_relaxed) > 9u) return find(data.n,
                calls, data, data_size);
    }
    return 0u;
}

static void swap(thread uint& a, thread uint& b, thread Pair& by, thread array<uint, 4>& history) {
    b = a;
    a = by.a;
    history[a & 3u] = b;
}

static uint sign_of(int a) {
    if (a < 0) return 2u;
    if (a > 0) return 1u;
    return 0u;
}

kernel void main0(
    device Data& data [[buffer(0)]],
    constant uint* buffer_sizes [[buffer(25)]])
{
    uint data_size = buffer_sizes[0];
    uint calls = {};
    array<uint, 4> history = {};
    uint total = find(data.n, calls, data, data_size);
    while (total > 3u) {
        total = hidden(total) / data.n;
    }
    do {
        total += 2u;
    } while (total < data.n);
    uint i = 0u;
    for (uint j = data.n; !(data.x < 1.0f); ++i, --j) {
        if (data.v[i] == 0u) continue;
        data.v[j] ^= i;
    }
    array<uint, 3> scratch = {};
    for (uint i_1 = 0u;; i_1 += 2u) {
        scratch[hidden(i_1) % 3u] = data.v[i_1];
        if (data.v[i_1] == 7u) break;
    }
    uint i_2 = 0u;
    for (bool again = false;; again = true) {
        if (again) {
            bool _1 = i_2 > 4u && data.v[i_2] > 0u;
            i_2 = _1 ? find(i_2, calls, data, data_size) : i_2 + 1u;
        }
        if (i_2 >= data.n) break;
        if (data.v[i_2] != 1u) {
            uint _2 = data.v[i_2];
            bool _3 = _2 == 2u;
            if (_3) {
                total *= 2u;
            }
            if (_3 || (_2 == 3u || _2 == 4u)) {
                --total;
            } else if (_2 == 5u) {
                if (!(data.x > 0.0f)) {
                    if (data.x < -1.0f) continue;
                    total = 0u;
                }
            } else if (_2 < 2u || _2 > 5u) {
                total |= 8u;
            }
            data.v[i_2] = total;
        }
    }
    uint _4 = data.n;
    do {
        if (_4 == 0u) {
            if (data.x > 1.0f) {
                if (data.x > 2.0f) break;
                ++total;
            }
            total *= 3u;
            break;
        }
        if (_4 == 1u) {
            total = 1u;
        }
    } while (false);
    skip(data, data_size);
    uint other = {};
    if (data.n == 1u) {
        other = spin(calls, data, data_size);
    } else if (data.n == 2u) {
        other = 5u;
    } else {
        uint param = total;
        Pair param_1 = Pair{data.n, data.x};
        uint param_2 = {};
        swap(param, param_2, param_1, history);
        total = param;
        other = param_2;
    }
    uint _5 = total + other;
    data.v[0] = _5 + calls + scratch[data.n] + history[data.n] + sign_of(smod(int(data.n), int(total)));
}
