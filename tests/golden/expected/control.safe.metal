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
    uint2 turns_left = uint2(1000u, 0u);
    for (uint i = 0u; !all(turns_left == 0u); ++i) {
        turns_left -= uint2(1u, uint(turns_left.x == 0u));
        if (i >= (data_size - 8u) / 4u) break;
        if (data.v[min(i, (max(data_size, 12u) - 8u) / 4u - 1u)] == wanted) return i;
    }
    return 0xffffffffu;
}

static void skip(device Data& data, uint data_size) {
    uint i = 0u;
    uint2 turns_left = uint2(1000u, 0u);
    for (; !all(turns_left == 0u); ++i) {
        turns_left -= uint2(1u, uint(turns_left.x == 0u));
        if (i >= data.n) break;
        uint _1 = data.v[min(i, (max(data_size, 12u) - 8u) / 4u - 1u)];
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
        data.v[min(i, (max(data_size, 12u) - 8u) / 4u - 1u)] = 9u;
    }
}

static uint spin(thread uint& calls, device Data& data, uint data_size) {
    uint2 turns_left = uint2(1000u, 0u);
    while (!all(turns_left == 0u)) {
        turns_left -= uint2(1u, uint(turns_left.x == 0u));
        if (atomic_fetch_add_explicit((device atomic_uint*)&data.n, 1u, memory_order_relaxed) > 9u) return find(data.n,
                calls, data, data_size);
    }
    return 0u;
}

static void swap(thread uint& a, thread uint& b, thread Pair& by, thread array<uint, 4>& history) {
    b = a;
    a = by.a;
    history[min(a & 3u, 3u)] = b;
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
    uint2 turns_left = uint2(1000u, 0u);
    while (!all(turns_left == 0u)) {
        turns_left -= uint2(1u, uint(turns_left.x == 0u));
        if (total <= 3u) break;
        uint _1 = data.n;
        total = hidden(total) / (_1 == 0u ? 1u : _1);
    }
    uint2 turns_left_1 = uint2(1000u, 0u);
    while (!all(turns_left_1 == 0u)) {
        turns_left_1 -= uint2(1u, uint(turns_left_1.x == 0u));
        total += 2u;
        if (total >= data.n) break;
    }
    uint i = 0u;
    uint j = data.n;
    uint2 turns_left_2 = uint2(1000u, 0u);
    for (; !all(turns_left_2 == 0u); ++i, --j) {
        turns_left_2 -= uint2(1u, uint(turns_left_2.x == 0u));
        if (data.x < 1.0f) break;
        if (data.v[min(i, (max(data_size, 12u) - 8u) / 4u - 1u)] == 0u) continue;
        data.v[min(j, (max(data_size, 12u) - 8u) / 4u - 1u)] ^= i;
    }
    uint2 turns_left_3 = uint2(1000u, 0u);
    array<uint, 3> scratch = {};
    for (uint i_1 = 0u; !all(turns_left_3 == 0u); i_1 += 2u) {
        turns_left_3 -= uint2(1u, uint(turns_left_3.x == 0u));
        scratch[min(hidden(i_1) % 3u, 2u)] = data.v[min(i_1, (max(data_size, 12u) - 8u) / 4u - 1u)];
        if (data.v[min(i_1, (max(data_size, 12u) - 8u) / 4u - 1u)] == 7u) break;
    }
    uint i_2 = 0u;
    uint2 turns_left_4 = uint2(1000u, 0u);
    for (bool again = false;; again = true) {
        if (again) {
            bool _2 = i_2 > 4u && data.v[min(i_2, (max(data_size, 12u) - 8u) / 4u - 1u)] > 0u;
            i_2 = _2 ? find(i_2, calls, data, data_size) : i_2 + 1u;
        }
        if (all(turns_left_4 == 0u)) break;
        turns_left_4 -= uint2(1u, uint(turns_left_4.x == 0u));
        if (i_2 >= data.n) break;
        if (data.v[min(i_2, (max(data_size, 12u) - 8u) / 4u - 1u)] != 1u) {
            uint _3 = data.v[min(i_2, (max(data_size, 12u) - 8u) / 4u - 1u)];
            bool _4 = _3 == 2u;
            if (_4) {
                total *= 2u;
            }
            if (_4 || (_3 == 3u || _3 == 4u)) {
                --total;
            } else if (_3 == 5u) {
                if (!(data.x > 0.0f)) {
                    if (data.x < -1.0f) continue;
                    total = 0u;
                }
            } else if (_3 < 2u || _3 > 5u) {
                total |= 8u;
            }
            data.v[min(i_2, (max(data_size, 12u) - 8u) / 4u - 1u)] = total;
        }
    }
    uint _5 = data.n;
    do {
        if (_5 == 0u) {
            if (data.x > 1.0f) {
                if (data.x > 2.0f) break;
                ++total;
            }
            total *= 3u;
            break;
        }
        if (_5 == 1u) {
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
    uint _6 = total + other + calls + scratch[min(data.n, 2u)];
    int _7 = int(data.n);
    data.v[0] = _6 + history[min(data.n, 3u)] + sign_of(smod(_7,
                int(total) == 0 || (_7 == int(0x80000000u) && int(total) == -1) ? 1 : int(total)));
}
