/* Lua's math table, with the same results on every machine and a generator that a snapshot can hold. */
#include <lualib.h>
#include <math.h>

#include "scene/script/library/library.h"
#include "scene/script/library/series.h"

static int push_result(lua_State *lua, double result) {
    carom_charge(lua, 8);
    lua_pushnumber(lua, result);
    return 1;
}

static int math_sin(lua_State *lua) {
    return push_result(lua, carom_series_sin(luaL_checknumber(lua, 1)));
}

static int math_cos(lua_State *lua) {
    return push_result(lua, carom_series_cos(luaL_checknumber(lua, 1)));
}

static int math_tan(lua_State *lua) {
    const double angle = luaL_checknumber(lua, 1);
    return push_result(lua, carom_series_sin(angle) / carom_series_cos(angle));
}

static int math_asin(lua_State *lua) {
    const double sine = luaL_checknumber(lua, 1);
    return push_result(lua, carom_series_atan2(sine, sqrt((1 - sine) * (1 + sine))));
}

static int math_acos(lua_State *lua) {
    const double cosine = luaL_checknumber(lua, 1);
    return push_result(lua, carom_series_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine));
}

static int math_atan(lua_State *lua) {
    return push_result(lua, carom_series_atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
}

static int math_exp(lua_State *lua) {
    return push_result(lua, carom_series_exp(luaL_checknumber(lua, 1)));
}

/* A whole power of the base gives a whole number, so that math.floor(math.log(1000, 10)) is 3. */
static int math_log(lua_State *lua) {
    const double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2)) return push_result(lua, carom_series_log(x));
    const double base = luaL_checknumber(lua, 2);
    const double result = carom_series_log(x) / carom_series_log(base);
    const double whole = floor(result + 0.5);
    double power = 1;
    for (int i = 0; i < 64 && i < fabs(whole); i++) {
        power *= base;
    }
    const bool is_whole_power = fabs(whole) <= 64 && x == (whole < 0 ? 1 / power : power);
    return push_result(lua, is_whole_power ? whole : result);
}

/* SplitMix64, by Steele, Lea and Flood. */
static uint64_t random_bits(lua_State *lua) {
    uint64_t bits = carom_interpreter_of(lua)->random += 0x9E3779B97F4A7C15u;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return bits ^ (bits >> 31);
}

static uint64_t random_up_to(lua_State *lua, uint64_t most) {
    const uint64_t mask = most == 0 ? 0 : UINT64_MAX >> __builtin_clzll(most);
    uint64_t number;
    do {
        number = random_bits(lua) & mask;
    } while (number > most);
    return number;
}

static int math_random(lua_State *lua) {
    const int count = lua_gettop(lua);
    if (count == 0) return push_result(lua, (double)(random_bits(lua) >> 11) * 0x1p-53);
    const lua_Integer low = count > 1 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count > 1 ? 2 : 1);
    const bool any = count == 1 && high == 0;
    luaL_argcheck(lua, any || low <= high, count, "interval is empty");
    const uint64_t result = (uint64_t)low + random_up_to(lua, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(lua, (lua_Integer)result);
    return 1;
}

static int math_randomseed(lua_State *lua) {
    carom_interpreter_of(lua)->random = (uint64_t)luaL_checkinteger(lua, 1);
    return 0;
}

void carom_open_maths(lua_State *lua) {
    static const luaL_Reg replacements[] = {
        {"acos", math_acos},
        {"asin", math_asin},
        {"atan", math_atan},
        {"cos", math_cos},
        {"exp", math_exp},
        {"log", math_log},
        {"random", math_random},
        {"randomseed", math_randomseed},
        {"sin", math_sin},
        {"tan", math_tan},
        {NULL, NULL},
    };
    (void)luaopen_math(lua);
    luaL_setfuncs(lua, replacements, 0);
    /* Some builds of Lua keep these from older versions. */
    carom_remove_functions(
        lua, (const char *const[]){"atan2", "cosh", "sinh", "tanh", "pow", "frexp", "ldexp", "log10", NULL});
}
