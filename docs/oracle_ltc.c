/* An adapter for the oracle: ltc weights in C, in single precision.
 *
 *     cc -O2 -o ltc docs/oracle_ltc.c -lm
 *     textabs-ref oracle check ltc --cmd ./ltc --precision float32
 *
 * Each line of input is one case, and each line of output is its answer. The only input is a table
 * of numbers, so strtof is all the JSON parser that it takes.
 */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The code under test: counts become weights, in place. */
static void ltc(float *x, size_t rows, size_t columns) {
    for (size_t j = 0; j < columns; j++) {
        size_t df = 0;
        for (size_t i = 0; i < rows; i++) df += x[i * columns + j] > 0;
        for (size_t i = 0; i < rows; i++) {
            float *n = &x[i * columns + j];
            if (*n > 0) *n = (1 + logf(*n)) * logf((float)rows / (float)df);
        }
    }
    for (float *row = x; row < x + rows * columns; row += columns) {
        float squares = 0;
        for (size_t j = 0; j < columns; j++) squares += row[j] * row[j];
        for (size_t j = 0; j < columns && squares > 0; j++) row[j] /= sqrtf(squares);
    }
}

/* Reads the table that starts at text's first '['. Returns how many numbers it has. */
static size_t read_table(char *text, float *x, size_t *rows) {
    size_t count = 0;
    *rows = 0;
    text = strchr(text, '[') + 1;
    for (int depth = 1; depth > 0 && *text; text++) {
        if (*text == '[') depth++, ++*rows;
        else if (*text == ']') depth--;
        else if (*text != ',' && *text != ' ') x[count++] = strtof(text, &text), text--;
    }
    return count;
}

int main(void) {
    char *line = NULL;
    size_t capacity = 0, rows;
    while (getline(&line, &capacity, stdin) > 0) {
        char *counts = strstr(line, "\"counts\":");
        float *x = malloc(strlen(line) * sizeof *x);
        if (!counts || !x) {
            fputs("this adapter answers ltc only\n", stderr);
            return 1;
        }
        size_t count = read_table(counts, x, &rows), columns = count / rows;
        ltc(x, rows, columns);
        printf("{\"weights\": [[");
        for (size_t i = 0; i < count; i++)
            printf("%s%.9g", i == 0 ? "" : i % columns ? ", " : "], [", x[i]);
        printf("]]}\n");
        fflush(stdout); /* or the oracle waits for ever */
        free(x);
    }
    free(line);
    return 0;
}
