/* A strut forbids, to first order, every motion that changes its length: one row of the rigidity matrix (Asimow and
 * Roth, "The rigidity of graphs", 1978). An orthonormal basis of the motions that are still free shows at once
 * whether a strut adds anything, and one Householder reflection takes the motion that it stops out of that basis. */
#include "editor/edits/rigidity.h"

#include "geometry/vector.h"

/* A strut that resists a free motion less than this is nearly in line or in plane with others, and would be of
 * little use and under great force. */
static const float least_leverage = 0.02f;

typedef struct motions {
    float *basis; /* for each coordinate, its share in each motion */
    size_t coordinates, count;
    float *strain; /* of the strut being tried, in each motion */
} motions;

static float dot(const float *a, const float *b, size_t count) {
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static float measure_strain(const motions *slack, const vec3s *points, const carom_strut *strut) {
    const vec3s along = v3_unit_or(v3_sub(points[strut->b], points[strut->a]), v3_zero());
    const size_t stride = slack->coordinates;
    const float *a = &slack->basis[3 * stride * strut->a];
    const float *b = &slack->basis[3 * stride * strut->b];
    for (size_t i = 0; i < slack->count; i++) {
        const vec3s apart = v3(b[i] - a[i], b[stride + i] - a[stride + i], b[2 * stride + i] - a[2 * stride + i]);
        slack->strain[i] = v3_dot(apart, along);
    }
    return sqrtf(dot(slack->strain, slack->strain, slack->count));
}

/* Reflects the basis so that only its last motion strains the strut, and drops that one. */
static void forbid(motions *slack, float leverage) {
    float *normal = slack->strain;
    normal[slack->count - 1] += copysignf(leverage, normal[slack->count - 1]);
    const float scale = 2 / dot(normal, normal, slack->count);
    for (size_t row = 0; row < slack->coordinates; row++) {
        float *shares = &slack->basis[row * slack->coordinates];
        const float amount = scale * dot(shares, normal, slack->count);
        for (size_t i = 0; amount != 0 && i < slack->count; i++) {
            shares[i] -= amount * normal[i];
        }
    }
    slack->count--;
}

static int compare_struts(const void *first, const void *second) {
    const carom_strut *a = first;
    const carom_strut *b = second;
    if (a->holds != b->holds) return a->holds ? -1 : 1;
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    if (a->a != b->a) return a->a < b->a ? -1 : 1;
    return (a->b > b->b) - (a->b < b->b);
}

bool carom_choose_struts(const vec3s *points, size_t point_count, carom_strut *struts, size_t strut_count) {
    const size_t size = 3 * point_count;
    motions slack = {.basis = calloc(size * (size + 1), sizeof(float)), .coordinates = size, .count = size};
    if (!slack.basis) return false;
    slack.strain = &slack.basis[size * size];
    for (size_t i = 0; i < size; i++) {
        slack.basis[i * size + i] = 1;
    }
    qsort(struts, strut_count, sizeof *struts, compare_struts);
    for (carom_strut *strut = struts; strut < struts + strut_count; strut++) {
        if (strut->present && !strut->holds) continue;
        const float leverage = measure_strain(&slack, points, strut);
        if (leverage < least_leverage) continue;
        forbid(&slack, leverage);
        strut->wanted = !strut->present;
    }
    free(slack.basis);
    return true;
}
