// The extreme within an ellipse, a cross or any such shape, by Horner's rule: from the widest row
// inwards, widen what there is by one, and add the rows that reach this far.
//
// A warp lies along a row, and widens by shuffle, so the lanes at its ends only feed the others.
// It makes several rows at once, whose columns each grow by the rows that a neighbour's just took.
//
// An Order has:  Line, a lane's part of a row;  nothing(), which any Line beats;
//                pick(first, second, third);  lefts(line) and rights(line), each pixel's neighbours
#ifndef FSC_KERNELS_MORPHOLOGY_HORNER_CUH
#define FSC_KERNELS_MORPHOLOGY_HORNER_CUH

#include "kernels/common/pixel.cuh"

// Lines of four words, one for each pixel, for an Order that picks among words.
template <typename Words>
struct QuadOrder {
    using Line = uint4;

    FSC_DEVICE static Line nothing()
    {
        return make_uint4(Words::NOTHING, Words::NOTHING, Words::NOTHING, Words::NOTHING);
    }

    FSC_DEVICE static Line pick(Line first, Line second, Line third)
    {
        return make_uint4(
            Words::pick(first.x, second.x, third.x), Words::pick(first.y, second.y, third.y),
            Words::pick(first.z, second.z, third.z), Words::pick(first.w, second.w, third.w));
    }

    FSC_DEVICE static Line lefts(Line line)
    {
        return make_uint4(from_left(line.w), line.x, line.y, line.z);
    }

    FSC_DEVICE static Line rights(Line line)
    {
        return make_uint4(line.y, line.z, line.w, from_right(line.x));
    }
};

// Widens the lines by one, `times` over, and adds their columns each time. A line's own place is
// left out: columns only grow, so whatever that would reach is reached from the next column.
template <typename Order, int Rows, typename Line>
FSC_DEVICE void widen_with_columns(Line (&lines)[Rows], const Line (&columns)[Rows], int times)
{
#pragma unroll 1
    for (; times > 0; times--) {
#pragma unroll
        for (int row = 0; row < Rows; row++) {
            lines[row] =
                Order::pick(Order::lefts(lines[row]), Order::rights(lines[row]), columns[row]);
        }
    }
}

// `load(row)` gives the lane's Line of a row, counted from the first result's. The shape reaches
// `reach` rows up and down, and `half_widths` to each side, by |dy|.
template <typename Order, int Rows, typename Load>
FSC_DEVICE void pick_in_shape(int reach, const uint8_t *half_widths, Load load,
                              typename Order::Line (&lines)[Rows])
{
    // Rings of the rows that the columns last took: row r is in place r mod Rows.
    typename Order::Line above[Rows], below[Rows], columns[Rows];
#pragma unroll
    for (int row = 0; row < Rows; row++) {
        above[row] = below[row] = columns[row] = load(row);
        lines[row] = Order::nothing();
    }
    int half_width = half_widths[0];
#pragma unroll 1
    for (int done = 0; done < reach; done += Rows) {
#pragma unroll
        for (int turn = 1; turn <= Rows; turn++) {
            const int distance = done + turn;
            if (distance > reach) {
                break;
            }
            above[Rows - turn] = load(-distance);
            below[turn - 1] = load(Rows - 1 + distance);
            widen_with_columns<Order>(lines, columns, half_width - half_widths[distance]);
            half_width = half_widths[distance];
#pragma unroll
            for (int row = 0; row < Rows; row++) {
                columns[row] = Order::pick(columns[row], above[(row + Rows - turn) % Rows],
                                           below[(row + turn) % Rows]);
            }
        }
    }
    widen_with_columns<Order>(lines, columns, half_width + 1);
}

#endif
