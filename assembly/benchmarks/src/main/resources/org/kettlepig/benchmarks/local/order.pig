sales = $SALES;
sorted = ORDER sales BY price DESC, id;
STORE sorted INTO '$OUT/sorted';
