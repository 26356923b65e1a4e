// Prints each glyph of a bitmap font as FreeType draws it: its code, its advance, and its pixels from the pen.
#include <ft2build.h>
#include FT_FREETYPE_H

int main(int count, char **arguments) {
    FT_Library library;
    FT_Face face;
    if (count != 2 || FT_Init_FreeType(&library) || FT_New_Face(library, arguments[1], 0, &face)) return 1;
    if (FT_Select_Size(face, 0) || FT_Set_Charmap(face, face->charmaps[0])) return 1;
    FT_UInt index;
    for (FT_ULong code = FT_Get_First_Char(face, &index); index; code = FT_Get_Next_Char(face, code, &index)) {
        if (FT_Load_Glyph(face, index, FT_LOAD_DEFAULT)) return 1;
        FT_GlyphSlot glyph = face->glyph;
        printf("%lu %ld", code, glyph->advance.x / 64);
        for (int y = 0; y < (int)glyph->bitmap.rows; y++)
            for (int x = 0; x < (int)glyph->bitmap.width; x++)
                if (glyph->bitmap.buffer[y * glyph->bitmap.pitch + x / 8] & 0x80 >> x % 8)
                    printf(" %d,%d", glyph->bitmap_left + x, y - glyph->bitmap_top);
        printf("\n");
    }
}
