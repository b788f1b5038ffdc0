/* Preloaded into the program, this stands in for a desktop whose scale changes, which X11 cannot be. The scale is the
 * number in the file "scale" of the working folder, in percent. */
#include <stdio.h>
#include <stdlib.h>

struct GLFWwindow;

void glfwGetWindowContentScale(struct GLFWwindow *window, float *across, float *down) {
    (void)window;
    char text[16] = "";
    FILE *file = fopen("scale", "r");
    const long percent = file && fgets(text, sizeof text, file) ? strtol(text, NULL, 10) : 100;
    if (file) fclose(file);
    if (across) *across = (float)percent / 100;
    if (down) *down = (float)percent / 100;
}
