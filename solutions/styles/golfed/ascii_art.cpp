// clang-format off
#include<iostream>
int main(int n,char**v){std::string s,o;n>1?void(s=v[1]):void(std::cin>>s);for(char c:s+" "){if(c<48)o+="|\n";else if(c>57)o=o+'|'+c;else while(c-->48)o+="| ";if(c==32)break;}std::cout<<o;}
