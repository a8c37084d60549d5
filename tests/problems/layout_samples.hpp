// Small files in each layout that the shipped plugins read, and files that they must refuse. Each
// answer was worked out by hand. The fuzzer starts from them too.
#pragma once

#include <string>
#include <vector>

namespace layouts {

struct Sample {
    std::string text;
    std::string answer;     // the objective or the count; "infeasible"; or "refused"
    std::string message{};  // a part of the log; without one, there must be no warning
    std::string params{};   // in YAML
};

// Mostly a triangle 1 2 3 with a tail 3 4 5.
inline std::vector<Sample> cliques() {
    const std::string edges = "2 1\n3 1\n3 2\n4 3\n5 4\n";
    const std::string dimacs = "e 2 1\ne 3 1\ne 3 2\ne 4 3\ne 5 4\n";
    const std::string weights = "p edge 5 5\nn 1 1\nn 2 1\nn 3 1\nn 4 6\nn 5 7\n";
    const std::string market = "%%MatrixMarket matrix ";
    const std::string triangle = "0 1 1\n1 0 1\n1 1 0\n";
    return {
        {market + "coordinate pattern symmetric\n5 5 5\n" + edges, "3"},
        {market + "coordinate real general\n% c\n3 3 3\n1 2 1\n1 3 0\n2 3 1\n", "2",
         "in:5: an entry of 0 is read as no edge"},
        {market + "array integer symmetric\n3 3\n0\n1\n1\n0\n1\n0\n", "3"},
        {market + "coordinate pattern general\n3 4 1\n1 2\n", "refused",
         "'3' rows and '4' columns"},
        {market + "coordinate pattern symmetric\n5 5 10\n" + edges, "refused",
         "in:2: this says 10 entries"},
        {market + "coordinate pattern symmetric\n5 5 10\n" + edges, "3", "", "ignore_counts: true"},
        {"p edge 5 7\n" + dimacs, "refused", "in:1: this says 7 edges, but there are 5"},
        {"p edge 5 7\n" + dimacs, "3", "", "ignore_counts: true"},
        {"p edge 5 10\n" + dimacs, "3"},
        {",source,target\n4,10,20\n7,20,30\n9,10,30\n", "refused",
         "in:2: the first column could number"},
        {"0 10 20\n1 20 30\n2 10 30\n", "refused", "in:1: the first column could number"},
        {"source,target,weight\n1,2,7\n2,3,7\n3,1,7\n", "3", "'U V WEIGHT'"},
        {"1 2 5\n2 3 0\n1 3 2\n3 4 1\n", "refused", "in:2: a weight of 0"},
        {"0 1 1 0 0\n1 0 1 0 0\n1 0 0 1 0\n0 0 1 0 1\n0 0 0 1 0\n", "refused", "not symmetric"},
        {"0 1 1 0 0\n1 0 1 0 0\n1 0 0 1 0\n0 0 1 0 1\n0 0 0 1 0\n", "3", "", "layout: matrix"},
        {"0 7 1 0 0\n7 0 1 0 0\n1 1 0 1 0\n0 0 1 0 1\n0 0 0 1 0\n", "refused", "an entry is '7'"},
        {"p edge 2 0\nn 1 1.200\nn 2 9\n", "refused", "in:2: '1.200' is ambiguous",
         "weighted: true"},
        {"p edge 2 0\nn 1 1.200\nn 2 9\n", "1200", "", "weighted: true, decimal_mark: comma"},
        {"p edge 2 0\nn 1 1.200\nn 2 0.5\n", "1.2", "", "weighted: true"},
        {"5 5\n2 3\n1 3\n1 2 4\n3 5\n4\n", "3"},
        {"% vertex 2 is alone\n4 3\n3 4\n\n1 4\n1 3\n", "3", "read as METIS", "layout: metis"},
        {"5 5 10\n1 2 3\n1 1 3\n1 1 2 4\n6 3 5\n7 4\n", "13", "", "weighted: true"},
        {"4 4 1\n2 9 3 9\n1 9 3 9\n1 9 2 9 4 9\n3 9\n", "3", "the edges' weights are ignored"},
        {"5 5\n2 3\n1 3\n1 2 4\n3 5\n3\n", "refused", "in:4: read as METIS, vertex 3 must list",
         "layout: metis"},
        {"3 3\n2 3\n1 3\n1 2\n", "refused", "edges, counted-edges or metis"},
        {"4 4\n2 4\n1 3\n2 4\n1 3\n", "2", "read as METIS", "layout: metis"},
        {"0 1 1 0 0\n1 0 1 0 0\n1 1 0 1 0\n0 0 1 0 1\n0 0 0 1 0\n", "3"},
        {"5\n01100\n10100\n11010\n00101\n00010\n", "3"},
        {",a,b,c,d\na,0,1,1,0\nb,1,0,1,0\nc,1,1,0,1\nd,0,0,1,0\n", "3", "names are ignored"},
        {"[[0, 1, 1, 0],\n [1, 0, 1, 0],\n [1, 1, 0, 1],\n [0, 0, 1, 0]]\n", "3"},
        {"0 1 1 0 0\n1 0 1 0 0\n1 1 0 1\n0 0 1 0 1\n0 0 0 1 0\n", "refused",
         "in:3: expected row 3"},
        {triangle, "3"},
        {triangle, "3", "", "layout: matrix"},
        {triangle, "2", "'U V WEIGHT'", "layout: edges"},
        {"3 2\n1 2\n1 3\n", "2", "", "layout: counted-edges"},
        {"3 2\n1 2\n1 3\n", "3", "", "layout: edges"},
        {"p edge 5 5\nd 2 L2\nv 0.1 0.2\nx SEED 7\n" + dimacs, "3"},
        {weights + dimacs, "13", "", "weighted: true"},
        {weights + dimacs, "refused", "in:5: the vertices have weights"},
        {weights + dimacs, "3", "", "weighted: false"},
        {"p edge 3 1\nn 1 0.5\nn 2 0.25\nn 3 0.7\ne 1 2\n", "0.75", "", "weighted: true"},
        {"p edge 2 0\nv 1 4\nv 2 9\n", "refused", "in:2: write a weight as 'n VERTEX WEIGHT'"},
        {"p edge 2 0\nv 1 4\nv 2 9\n", "1", "", "weighted: false"},
        {"4 6\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n", "4", "read as METIS"},
        {"4 6\n1 2 5\n1 3 5\n1 4 5\n2 3 5\n2 4 5\n3 4 5\n", "4", "counts, and then a list"},
        {"3 2\n2 2\n1 3\n2\n", "refused", "in:2: read as METIS, vertex 1", "layout: metis"},
        {"p edge 5 5\n" + dimacs, "refused", "no vertex has a weight", "weighted: true"},
        {"p edge 2 0\nn 1 -4\n", "refused", "in:2: a weight is '-4'", "weighted: true"},
    };
}

// Mostly five items and a capacity of 12, where the best three give 34.
inline std::vector<Sample> knapsacks() {
    const std::string items = "14 4\n9 3\n20 7\n5 2\n11 5\n";
    const std::string weight_first = "5 12\n4 14\n3 9\n7 20\n2 5\n5 11\n";
    return {
        {"name,value,weight\na,10,2\nb,7,3\nGrand Total,17,5\n", "17", "line 4 is totals",
         "capacity: 10"},
        {"Name;Value;Weight\nLaptop;1.200;2,5\nPhone;800;0,5\nCamera;950;2,5\n", "2000",
         "'1.200' is read as 1200", "capacity: 3"},
        {"name,value,weight\n\"12 inch pan,10,2\nb,7,3\n\"c\",5,1\n", "refused",
         "in:2: ", "capacity: 10"},
        {"name,weight,value,quantity\ni0,4,14,1\ni1,3,9,3\ni2,7,20,1\ni3,2,5,2\ni4,5,11,1\n", "41",
         "", "capacity: 13"},
        {"weight value\n" + weight_first, "34"},
        {weight_first, "34", "", "columns: \"weight,profit\""},
        {weight_first, "5", "with each item as 'profit weight'"},
        {"\n5\n12\n\n" + items, "34"},
        {"2\n2,5\n1,5 1\n2 1,5\n", "3.5"},
        {"12 5\n" + items, "refused", "set params.layout to capacity-first or items"},
        {"12 5\n" + items, "34", "", "layout: capacity-first"},
        {"12\n5\n" + items, "34", "", "layout: capacity-first"},
        {items, "refused", "set params.layout to capacity-first or items", "capacity: 12"},
        {items, "34", "", "capacity: 12, layout: items"},
        {"Name;Value;Weight\nA;10;1,125\nB;8;0,5\n", "18", "", "capacity: 2"},
        {"value;weight\n1.234,5;1\n1.000.000;1\n", "1001234.5", "", "capacity: 2"},
        {"name,value,weight_kg\na,10,2\n", "10", "", "capacity: 2"},
        {"Value in USD,WeightLbs\n10,2\n", "10", "", "capacity: 2"},
        {"name,value per kg,weight\na,10,2\n", "refused", "no known layout", "capacity: 2"},
        {"name,\"value\n(EUR)\",\"weight\n(kg)\"\n\"a\nb\",10,2\nc,3,1\n", "10", "", "capacity: 2"},
        {"Wert;Gewicht\n10;2\n3;1\n", "10", "", "capacity: 2, columns: \"profit,weight\""},
    };
}

inline std::vector<Sample> tours() {
    const std::string heading =
        "CUST NO. XCOORD. YCOORD. DEMAND READY TIME DUE DATE SERVICE TIME\n";
    const std::string diagonal = "1 0 0 0 0 100 0\n2 2 2 0 0 100 0\n";  // 2.828 apart
    const std::string windows = "0 90\n0 90\n0 90\n";
    const auto forbidding = [&](const std::string& huge) {
        return Sample{"3\n0 " + huge + " 7\n2 0 " + huge + '\n' + huge + " 6 0\n" + windows, "15"};
    };
    return {
        {"4\n0 20 15 30\n20 0 10 12\n15 10 0 25\n30 12 25 0\n540 900\n540 550\n540 700\n540 700\n",
         "infeasible"},
        {"!! tiny4\n\n" + heading +
             "\n1 0.00 0.00 0.00 0.00 100.00 0.00\n2 3.00 4.00 0.00 0.00 6.00 0.00\n"
             "3 3.00 0.00 0.00 0.00 50.00 0.00\n4 0.00 4.00 0.00 0.00 50.00 0.00\n"
             "999 0.00 0.00 0.00 0.00 0.00 0.00\n",
         "16", "distances are rounded down to whole numbers"},
        {"C1\n\nVEHICLE\nNUMBER CAPACITY\n25 200\n\nCUSTOMER\n" + heading +
             "0 0 0 0 0 100 0\n1 2 2 10 0 100 9\n",
         "14.6568", "", "ignore_demands: true"},
        {heading + "0 0 0 0 0 100 0\n1 3 4 10 0 100 0\n", "refused", "in:3: this file has demands"},
        {diagonal, "refused", "set params.layout to dumas or solomon"},
        {diagonal, "5.6568", "", "layout: solomon"},
        {"id,x,y,ready,due\n1,3,4,0,10\n0,0,0,0,100\n", "refused",
         "in:3: the depot could be node 0"},
        {diagonal, "4", "", "layout: dumas"},
        {diagonal, "6", "", "rounding: nearest"},
        {diagonal, "5.6", "", "rounding: tenths"},
        {"x,y,earliest,latest\n0,0,0,99\n-3,4,0,99\n", "10", "", "layout: solomon"},
        {diagonal + "north\n" + diagonal, "refused", "in:3: expected a node as"},
        {diagonal + "3 1 1 0 0 100\n", "refused", "in:3: expected a node as"},
        {"x,y,ready,due\nn/a,0,0,99\n3,4,0,99\n", "refused", "in:2: the column 'x' is 'n/a'"},
        {"x,y,ready,due\n0,0,0,99\n#N/A,4,0,99\n", "refused", "in:3: the column 'x' is '#N/A'"},
        {"name,x,y,ready,due\nMain depot,0,0,0,99\n\"Ash, 7\",3,4,0,99\n12,3,0,0,99\n", "12"},
        {"id city x y ready due\n0 Ulm 0 0 0 99\n1 Hof 3 4 0 99\n", "10"},
        {"name;x;y;ready;due\nA;0;0;0;99\nB;3;;0;99\n", "refused",
         "in:3: the column 'y' is missing"},
        {"NAME : four\nTYPE : TSP\nDIMENSION : 4\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n"
         "1 0 0\n2 30 0\n3 30 40\n4 0 40\nEOF\n",
         "refused", "in:4: this is a TSPLIB file"},
        forbidding("9223372036854775807"),
        forbidding("1e308"),
        forbidding("inf"),
        {"2\n0 1\n2 0\n0 inf\n0 1e30\n", "3"},
        {"3\n0 14.142135623730951 2\n1 0 2\n2 2 0\n0 1000\n0 1000\n0 1000\n", "5",
         "14.142135623730951 is read as 14.142135623"},
        {"2\n0 1,5\n2,25 0\n0 9\n0 9\n", "3.75"},
        {"2\n0;1,5\n2,25;0\n0;9\n0;9\n", "3.75"},
        {"2\n0,\"1,5\"\n\"2,25\",0\n0,9\n0,9\n", "3.75"},
        {"2\n0 1,500\n2 0\n0 9000\n0 9000\n", "refused", "in:2: '1,500' is ambiguous"},
        {"2\n0 1,500\n2 0\n0 9000\n0 9000\n", "1502", "", "decimal_mark: point"},
        {"2\n0 1\n1 0\n0 9\n7 3\n", "refused", "it is from 7 to 3"},
    };
}

inline std::vector<Sample> shops() {
    const std::string taillard = " 3 3 11111 22222 0 0\nTimes\n 40 30 20\n 50 10 25\n 30 20 45\n";
    return {
        {"3 3\n0 4 1 3 2 2\n1 5 2 1\n2 3 0 2 1 4\n", "12", "each line is a job"},
        {"2 2\n0 2 1 3\n0 3\n", "refused", "in:3: the file could be cut short here, or have jobs"},
        {"2,3\n0,,1,,2,2\n1,5,2,1,0,3\n", "refused", "in:2: this job has an empty cell"},
        {"2 2\n0 2 1 3\n0 3\n", "5", "", "layout: short-jobs"},
        {"2 3\n0 4 1 3\n1 5 2 1\n2 3\n", "refused", "in:4: there are more jobs than the 2"},
        {"Jobs, machines, two seeds, two bounds\n" + taillard +
             "Machines\n 1 2 3\n 2 3 1\n 3 1 2\n",
         "125", "read as a matrix of times and then one of machines"},
        {taillard + " 1 2 3\n 2 3 1\n 3 1 2\n", "refused", "in:6: expected the word 'machines'"},
        {"2 2 1 3 0 2\n0 2 1 3\n0 3 1 4\n", "refused", "in:1: expected the numbers of jobs"},
    };
}

// The answers are counts.
inline std::vector<Sample> sudokus() {
    const std::string nine =
        "120080074386000120074109080290060701800701093001093860900600412657400900410038050";
    const std::string rule = "───────";
    std::string framed = "┌" + rule + "┬" + rule + "┬" + rule + "┐\n";
    const std::string between_bands = "├" + rule + "┼" + rule + "┼" + rule + "┤\n";
    std::string crossed = nine;
    for (std::size_t cell = 0; cell < 81; ++cell) {
        framed += cell == 27 || cell == 54 ? between_bands : "";
        framed += cell % 3 == 0 ? "│ " : "";
        framed += nine[cell] == '0' ? '.' : nine[cell];
        framed += cell % 9 == 8 ? " │\n" : " ";
        if (nine[cell] == '0') crossed[cell] = 'X';
    }
    const std::string six =
        "2 5 1 . 4 .\n6 4 3 . 5 .\n. . 6 4 3 2\n. 3 2 . 1 6\n1 6 4 . 2 .\n. 2 5 1 . 4\n";
    const std::string six_turned = "26..1.\n54.362\n136245\n..4..1\n45312.\n..26.4\n";
    return {
        {six, "1"},
        {six_turned, "0", "params.boxes=tall turns them"},
        {six_turned, "1", "", "boxes: tall"},
        {"26|..|1.\n54|.3|62\n13|62|45\n--+--+--\n..|4.|.1\n45|31|2.\n..|26|.4\n", "1"},
        {"7be01a9c44d2 " + nine + "  2.0\n", "1"},
        {"17," + nine + '\n', "1"},
        {crossed, "1"},
        {framed + "└" + rule + "┴" + rule + "┴" + rule + "┘\n", "1"},
        {nine.substr(1) + " a very hard puzzle that I found in the newspaper on the train on the "
                          "way home last Saturday evening after work\n",
         "refused", "in:1: this line could be a remark, or hold a puzzle"},
        {"12..\n3★.2\n.1..\n..2.\n", "refused", "in:2: '★' (U+2605) is not a cell"},
    };
}

// The answers are counts. Mostly, rows 1 and 2 are a cover, and so are 3 and 4.
inline std::vector<Sample> covers() {
    const std::string rows = "1 1 0\n0 0 1\n1 0 0\n0 1 1\n";
    return {
        {rows, "2"},
        {"4 3\n" + rows, "2"},
        {"a b c\n" + rows, "2"},
        {"110\n001\n100\n011\n", "2"},
        {",a,b,c\nA,1,1,0\nB,0,0,1\nC,1,0,0\nD,0,1,1\n", "2"},
        {"a b | c\n" + rows, "2", "no primary item"},
        {"0 1\n1 0\n0 1\n", "refused", "set params.layout to names or matrix"},
        {"0 1\n1 0\n0 1\n", "2", "primary items 2, secondary 0, options 2", "layout: names"},
        {"0 1\n1 0\n0 1\n", "2", "primary items 2, secondary 0, options 3", "layout: matrix"},
        {"5 3\n" + rows, "refused", "says 5 rows, but there are 4"},
        {rows + "1 0\n", "refused", "in:5: this row has 2 cells"},
        {rows + "0 2 1\n", "refused", "in:5: a cell is '2'"},
        {"2|a b\na b\na\n", "refused", "'2|a' says how often an item is covered"},
        {"1:3|a b\na b\n", "refused", "the constraint library"},
    };
}

}  // namespace layouts
